/** Reads a screenshot, and opens it in Set up. It goes to no other device unless the player asks. */

import { call } from "../../shell/api";
import { useAttempt, useStateFor } from "../../shell/hooks";
import { t } from "../../shell/words";
import { Button } from "../buttons";
import { findBoard, imageOf, isReadHere, showInSetUp } from "./pictures";

export function PictureReader({ file }: { file: File }) {
  const [maySend, setMaySend] = useStateFor(file, isReadHere());
  const [image, setImage] = useStateFor<HTMLImageElement | null>(file, null);
  const [failure] = useAttempt(
    async (signal) => {
      const image = await imageOf(file);
      const whole = { width: image.naturalWidth, height: image.naturalHeight };
      const size = await call("GET /pictures/size", whole, signal);
      setImage(image);
      if (maySend) showInSetUp({ image, sighting: await findBoard(image, size, signal) });
    },
    [file, maySend],
  );
  const asks = !maySend && !failure;
  return (
    <div class="stack">
      <p role="status" class={failure ? "error" : ""}>
        {failure || t(asks ? "picture.elsewhere" : "picture.reading")}
      </p>
      {image && (asks || failure) && (
        <div class="actions">
          <Button onClick={() => showInSetUp({ image })}>{t("picture.by_hand")}</Button>
          {asks && (
            <Button kind="primary" onClick={() => setMaySend(true)}>
              {t("picture.send")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
