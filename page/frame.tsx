/** The navigation bar, the notices, and the screen that the address names. */

import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SCREENS, type Screen } from "./screens";
import { messageOf, server } from "./shell/api";
import { useEvent, useTask } from "./shell/hooks";
import { href, type ScreenProps, visit } from "./shell/router";
import { isConnected } from "./shell/status";
import { t } from "./shell/words";
import { Dialogs } from "./ui/dialog";
import { Notices } from "./ui/notices";
import { Failure, ScreenTitle } from "./ui/pending";
import { SettingsButton } from "./ui/settings-dialog";

const [HOME] = Object.keys(SCREENS);

export function Frame() {
  const { path: asked, params, number } = visit.value;
  const path = Object.hasOwn(SCREENS, asked) ? asked : HOME;
  const title = t(SCREENS[path].title);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = path === HOME ? "Outflank" : `${title} · Outflank`;
    if (number === 0) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [number, path, title]);

  return (
    <ScreenTitle.Provider value={title}>
      <header class="top">
        <a class="brand" href="#/" aria-label="Outflank">
          <img src="static/icon.svg" alt="" width="28" height="28" />
          <span>Outflank</span>
        </a>
        <nav aria-label={t("shell.navigation")}>
          {Object.entries(SCREENS).map(
            ([name, screen]) =>
              screen.nav && (
                <a key={name} href={href(name)} aria-current={name === path ? "page" : undefined}>
                  {t(screen.title)}
                </a>
              ),
          )}
        </nav>
        {isConnected.value && <SettingsButton />}
        <Notices />
      </header>
      <main id="view" tabindex={-1} ref={main}>
        {isConnected.value && <Shown key={number} screen={SCREENS[path]} params={params} />}
      </main>
      <Dialogs />
    </ScreenTitle.Provider>
  );
}

function Shown({ screen, params }: ScreenProps & { screen: Screen }) {
  const [loaded, setLoaded] = useState<{ default: ComponentType<ScreenProps> }>();
  const [loadError, setLoadError] = useState<unknown>();
  const [bug] = useErrorBoundary(console.error);
  useTask(() => screen.load().then(setLoaded, setLoadError), [screen]);
  // A browser remembers a module that failed to load, so only a reload tries again.
  const reload = () => location.reload();
  useEvent(server, "back", () => loadError && reload());
  if (loadError) return <Failure text={t("shell.unreachable")} retry={reload} />;
  if (bug) return <Failure text={messageOf(bug)} retry={reload} />;
  return loaded ? <loaded.default params={params} /> : null;
}
