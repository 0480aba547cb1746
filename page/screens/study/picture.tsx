/** A screenshot, beside the position that is being set up from it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../shell/words";
import { Dialog, openDialog } from "../../ui/dialog";
import type { Pictured } from "../../ui/files/pictures";
import "./picture.css";

const LONGEST_SIDE = 900;
const RIM = 0.04; // of the board, shown around it

export function Picture({ picture }: { picture: Pictured }) {
  const enlarge = () =>
    openDialog(
      <Dialog title={t("picture.name")} class="picture-dialog">
        <Cropped {...picture} />
      </Dialog>,
    );
  return (
    <button type="button" class="picture" aria-label={t("picture.enlarge")} onClick={enlarge}>
      <Cropped {...picture} />
    </button>
  );
}

/** The board in the picture or, if none was found, all of it. */
function Cropped({ image, sighting }: Pictured) {
  const [left, top, right, bottom] = sighting?.box ?? [0, 0, 1, 1];
  const width = (right - left) * image.naturalWidth;
  const height = (bottom - top) * image.naturalHeight;
  const scale = LONGEST_SIDE / Math.max(width, height);
  const rim = sighting ? RIM * width : 0;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.setTransform(scale, 0, 0, scale, 0, 0);
    context?.drawImage(image, rim - left * image.naturalWidth, rim - top * image.naturalHeight);
  }, [image]);
  return (
    <canvas ref={canvas} width={scale * (width + 2 * rim)} height={scale * (height + 2 * rim)} />
  );
}
