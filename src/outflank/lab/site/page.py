"""The page as static files, and what makes it an app that can be installed."""

import json
import re
from pathlib import Path
from urllib.parse import urljoin

import outflank
from outflank.lab.site.python_files import Files
from outflank.messages import Message, catalogue, language_names, languages

PAGE = Path(outflank.__file__).parent / "page"

_FELT, _BACKDROP = "#2c7553", "#f1ede4"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; worker-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_FIRST_SCREEN = ("main.js", "start.js", "play/view.js")
_IMPORT = re.compile(r'^(?:import|export|\})[^"\n]* from "(.+)";', re.MULTILINE)


def page_files() -> Files:
    """Return the page's files, by their paths in the site."""
    files = {
        f"static/{file.relative_to(PAGE).as_posix()}": file.read_bytes()
        for file in sorted(PAGE.rglob("*.*"))
        if file.name not in ("index.html", "service-worker.js") and file.suffix != ".ts"
    }
    files["static/shell/transport.js"] = b'export { send } from "../site/transport.js";\n'
    files["messages/languages.json"] = json.dumps(language_names()).encode()
    for language in languages():
        words = json.dumps(catalogue(language), ensure_ascii=False, separators=(",", ":"))
        files[f"messages/{language}.json"] = words.encode()
    return files | _app_files() | {"index.html": _index(files).encode()}


def _index(files: Files) -> str:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<meta name="description" content="{Message("site.description")}">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="static/icon-180.png">',
        '<link rel="stylesheet" href="static/site/site.css">',
        # A browser would otherwise find the modules a level at a time, each after a round trip.
        *(f'<link rel="modulepreload" href="{name}">' for name in _first_modules(files)),
    ]
    added = "".join(f"  {line}\n  " for line in head)
    return (PAGE / "index.html").read_text("utf-8").replace("</head>", f"{added}</head>")


def _first_modules(files: Files) -> list[str]:
    """Return the modules that the first screen imports, directly or not."""
    found = [f"static/{name}" for name in _FIRST_SCREEN]
    for name in found:
        imported = (urljoin(name, each) for each in _IMPORT.findall(files[name].decode()))
        found.extend(each for each in imported if each not in found)
    return found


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
    manifest = {
        "name": "Outflank",
        "description": str(Message("site.description")),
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
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode()}
