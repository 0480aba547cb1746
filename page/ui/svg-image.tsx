import { useLayoutEffect, useMemo } from "preact/hooks";

export const svgFile = (svg: string) => new Blob([svg], { type: "image/svg+xml" });

/** A picture that the application has drawn. */
export function SvgImage({ svg, alt }: { svg: string; alt: string }) {
  const address = useMemo(() => URL.createObjectURL(svgFile(svg)), [svg]);
  useLayoutEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img src={address} alt={alt} />;
}
