import { Fragment } from "preact";
import { setSetting, settings } from "../shell/settings";
import { languageNames, t } from "../shell/words";
import { IconButton } from "./buttons";
import { Dialog, openDialog } from "./dialog";
import { Choice, optionsOf, SettingSwitch } from "./fields";

const THEMES = optionsOf(["auto", "light", "dark"], (theme) => t(`shell.theme.${theme}`));
const LANGUAGES = [["auto", t("shell.language.auto")] as const, ...Object.entries(languageNames)];
const KEYS = [
  ["f5", t("shell.keys.square")],
  [t("shell.keys.arrow_keys"), t("shell.keys.arrows")],
  ["U, R", t("shell.keys.undo")],
  ["?", t("shell.keys.hint")],
  ["N", t("shell.keys.new_game")],
];

export function SettingsButton() {
  const open = () => openDialog(<Settings />);
  return <IconButton icon="settings" label={t("shell.settings")} onClick={open} />;
}

function Settings() {
  const choice = (name: string) => ({
    label: t(`shell.${name}.title`),
    value: settings.value[name],
    onChange: (value: string) => setSetting(name, value),
  });
  return (
    <Dialog title={t("shell.settings")}>
      <SettingSwitch name="sound" label={t("shell.sound")} />
      <SettingSwitch name="coach" label={t("shell.coach")} />
      <Choice {...choice("theme")} options={THEMES} />
      <Choice {...choice("language")} options={LANGUAGES} />
      <section class="keys">
        <h3>{t("shell.keys.title")}</h3>
        <dl>
          {KEYS.map(([key, does]) => (
            <Fragment key={key}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{does}</dd>
            </Fragment>
          ))}
        </dl>
      </section>
    </Dialog>
  );
}
