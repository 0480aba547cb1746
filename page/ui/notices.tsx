import { type Notice, notices } from "../shell/notices";
import { t } from "../shell/words";
import { Button, IconButton } from "./buttons";

export function Notices() {
  const shown = Object.entries(notices.value).filter(([, notice]) => !notice.isDismissed);
  return (
    <div id="notices" class="notices" role="status">
      {shown.map(([name, notice]) => (
        <NoticeLine key={name} name={name} notice={notice} />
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
      {actions.map(({ label, kind = "", ...does }) => (
        <Button key={label} kind={`small ${kind}`} {...does}>
          {label}
        </Button>
      ))}
      {dismissible && <IconButton icon="close" label={t("shell.dismiss")} onClick={dismiss} />}
    </div>
  );
}
