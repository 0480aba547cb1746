/** Pictures, by way of a canvas: the board in a screenshot, and a diagram as PNG. */

import { hasStream as hasServer } from "#transport";
import { call } from "../../shell/api";
import { goTo, href, isLoopback } from "../../shell/router";
import type { SightingView } from "../../shell/routes";
import { status } from "../../shell/status";
import { t } from "../../shell/words";

const LARGEST_FILE_MB = 100;
const PNG_ZOOM = 3; // as in hosts/cli/pictures.py

/** A picture, and the board that was found in it if one was. */
export interface Pictured {
  image: HTMLImageElement;
  sighting?: SightingView;
}

/** The picture that Study is to show. It is held nowhere but here. */
export let pictured: Pictured | undefined;

export function showInSetUp(picture: Pictured) {
  pictured = picture;
  goTo(href("study", { picture: "1" }));
}

/** Whether the application, which reads pictures, runs on this very device. */
export function isReadHere() {
  return !hasServer || (!status.value.guest && isLoopback);
}

/** Open a picture. Its pixels are not decoded until it is drawn, so a vast one costs nothing. */
export function imageOf(file: Blob) {
  return new Promise<HTMLImageElement>((resolve, reject) => {
    if (file.size > LARGEST_FILE_MB * 1e6) {
      throw new Error(t("shell.too_large", { megabytes: LARGEST_FILE_MB }));
    }
    const image = new Image();
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      if (image.naturalWidth) resolve(image);
      else reject(new Error(t("picture.damaged")));
    };
    image.src = URL.createObjectURL(file);
  });
}

/** Return the board in a picture, which is sent to the application at the size given. */
export function findBoard(
  image: HTMLImageElement,
  { width, height }: { width: number; height: number },
  signal: AbortSignal,
) {
  const context = contextOf(width, height);
  context.fillStyle = "white"; // behind whatever is transparent
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  const rgb = context.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 < 3);
  return call("POST /pictures/board", { width, height, rgb: new Blob([rgb]) }, signal);
}

export async function pngOf(svg: Blob) {
  const image = await imageOf(svg);
  const context = contextOf(PNG_ZOOM * image.naturalWidth, PNG_ZOOM * image.naturalHeight);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return new Promise<Blob>((resolve, reject) =>
    context.canvas.toBlob((png) => (png ? resolve(png) : reject(new Error(t("shell.failed"))))),
  );
}

function contextOf(width: number, height: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  return context;
}
