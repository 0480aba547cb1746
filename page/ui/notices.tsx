import { useRef } from "preact/hooks";
import { announced } from "../shell/announce";
import { useTask } from "../shell/hooks";
import { type Notice, notices } from "../shell/notices";
import { t } from "../shell/words";
import { Buttons, IconButton } from "./buttons";

const GAP = 8;

export function Notices() {
  const shown = Object.entries(notices.value).filter(([, notice]) => !notice.isDismissed);
  const box = useRef<HTMLDivElement>(null);
  // The styles keep a screen's buttons clear of them.
  useTask(() => {
    const measure = new ResizeObserver(([{ contentRect }]) => {
      const height = contentRect.height && contentRect.height + GAP;
      document.documentElement.style.setProperty("--notices", `${height}px`);
    });
    measure.observe(box.current as Element);
  }, []);
  return (
    <div id="notices" class="notices" role="status" ref={box}>
      {shown.map(([name, notice]) => (
        <NoticeLine key={name} name={name} notice={notice} />
      ))}
    </div>
  );
}

export function Announcer() {
  return (
    <div id="announcer" class="unseen" aria-live="polite">
      {announced.value.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

function NoticeLine({ name, notice }: { name: string; notice: Notice }) {
  const { text, actions = [], dismissible = true, progress } = notice;
  const dismiss = () => {
    notices.value = { ...notices.value, [name]: { text, isDismissed: true } };
  };
  return (
    <div class={progress ? "notice loading" : "notice"}>
      <p>{text}</p>
      {progress && <progress key={progress.done === undefined} aria-hidden value={progress.done} />}
      {progress?.figures && (
        <p class="muted" aria-hidden>
          {progress.figures}
        </p>
      )}
      <Buttons of={actions} />
      {dismissible && <IconButton icon="close" label={t("shell.dismiss")} onClick={dismiss} />}
    </div>
  );
}
