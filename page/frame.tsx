/** The navigation bar, the notices, and the screen that the address names. */

import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SCREENS, type Screen } from "./screens";
import { messageOf, server } from "./shell/api";
import { useEvent, useTask } from "./shell/hooks";
import { dropPassingNotices } from "./shell/notices";
import { href, type ScreenProps, visit } from "./shell/router";
import { isConnected } from "./shell/status";
import { useLiveView } from "./shell/views";
import { t } from "./shell/words";
import { Dialogs } from "./ui/dialog";
import { RoomNews } from "./ui/games/rooms";
import { Announcer, Notices } from "./ui/notices";
import { Failure, ScreenTitle } from "./ui/pending";
import { SettingsButton } from "./ui/settings-dialog";
import { today } from "./ui/today";

export function Frame() {
  const { path: asked, params, number } = visit.value;
  const { view: home, error } = useLiveView("GET /home", {});
  // It is settled once, so that going back to the bare address shows what was left there.
  const opensOn = useRef<string>(undefined);
  opensOn.current ??= error && !error.isTemporary ? "play" : home?.screen;
  const path = Object.hasOwn(SCREENS, asked) ? asked : opensOn.current;
  const screen = path === undefined ? undefined : SCREENS[path];
  const title = screen ? t(screen.title) : "";
  const isDue = Boolean(home && !home.newcomer && home.set_done !== today.value);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = title && path !== "play" ? `${title} · Outflank` : "Outflank";
    if (number === 0) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [number, path, title]);

  return (
    <ScreenTitle.Provider value={title}>
      <header class="top">
        <a class="brand" href={href(home?.newcomer ? "play" : "today")} aria-label="Outflank">
          <img src="static/icon.svg" alt="" width="28" height="28" />
          <span>Outflank</span>
        </a>
        <Navigation shown={screen} isDue={isDue} />
        {isConnected.value && <SettingsButton />}
        <Notices />
      </header>
      <main id="view" tabindex={-1} ref={main}>
        {isConnected.value && screen && <Shown key={number} screen={screen} params={params} />}
      </main>
      <Dialogs />
      <Announcer />
      {isConnected.value && <RoomNews />}
    </ScreenTitle.Provider>
  );
}

/** `isDue` marks Today, until its set is done. */
function Navigation({ shown, isDue }: { shown: Screen | undefined; isDue: boolean }) {
  const links = Object.entries(SCREENS).filter(([, screen]) => screen.nav);
  return (
    <nav aria-label={t("shell.navigation")}>
      {links.map(([name, { title }]) => (
        <a
          key={name}
          href={href(name)}
          onClick={dropPassingNotices}
          aria-current={title === shown?.title ? "page" : name === shown?.under || undefined}
        >
          {t(title)}
          {name === "today" && isDue && (
            <span class="due" role="img" aria-label={t("today.waiting")} />
          )}
        </a>
      ))}
    </nav>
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
