"""The page as static files, and what makes it an app that can be installed."""

import json
from typing import Any

from outflank.messages import ENGLISH, Message, catalogue, language_names, languages
from tools.bundle import PAGE, Files, bundle, with_head

_FELT, _BACKDROP = "#2c7553", "#f1ede4"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "worker-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)


def page_files(built: dict[str, Any]) -> Files:
    """Return the page's files, by their paths in the site. `built` goes into index.html."""
    bundled = bundle(for_site=True)
    del bundled["licences.txt"]  # The site's own file has these and more.
    data = json.dumps(built, separators=(",", ":")).replace("<", "\\u003c")
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<meta name="description" content="{Message("site.description")}">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="static/icon-180.png">',
        # The page would otherwise find these one after another, once its script had run.
        '<link rel="preload" href="messages/languages.json" as="fetch" crossorigin>',
        f'<link rel="preload" href="messages/{ENGLISH}.json" as="fetch" crossorigin>',
        f'<script type="application/json" id="built">{data}</script>',
    ]
    files = {"index.html": with_head(bundled.pop("index.html"), head)}
    files |= {f"static/{name}": content for name, content in bundled.items()}
    files["messages/languages.json"] = json.dumps(language_names()).encode()
    for language in languages():
        words = json.dumps(catalogue(language), ensure_ascii=False, separators=(",", ":"))
        files[f"messages/{language}.json"] = words.encode()
    return files | _app_files()


def _app_files() -> Files:
    from resvg_py import svg_to_bytes

    icon = (PAGE / "icon.svg").read_text("utf-8")
    # A phone cuts an icon to its own shape, so that one is all felt around the discs.
    padded = icon.replace('viewBox="0 0 32 32"', 'viewBox="-8 -8 48 48"')
    drawings = {
        "192": (icon, 192, None),
        "512": (icon, 512, None),
        "maskable": (padded, 512, _FELT),
        "180": (icon, 180, _FELT),
    }
    files = {
        f"static/icon-{name}.png": bytes(
            svg_to_bytes(svg, background=colour, width=side, height=side, skip_system_fonts=True)
        )
        for name, (svg, side, colour) in drawings.items()
    }
    for language in languages():
        name = "manifest.json" if language == ENGLISH else f"manifest.{language}.json"
        files[name] = json.dumps(_manifest(language), indent=2, ensure_ascii=False).encode()
    return files


def _manifest(language: str) -> dict[str, object]:
    return {
        "name": "Outflank",
        "lang": language,
        "description": Message("site.description").render(language),
        "start_url": "./",
        "display": "standalone",
        "background_color": _BACKDROP,
        "theme_color": _FELT,
        "icons": [
            {"src": "static/icon-192.png", "sizes": "192x192"},
            {"src": "static/icon-512.png", "sizes": "512x512"},
            {"src": "static/icon-maskable.png", "sizes": "512x512", "purpose": "maskable"},
        ],
    }
