"""The built scripts, with the WebAssembly core put into them."""

import base64
import gzip
import json

from patience.common.release import VERSION
from patience.runtime import BUILT, STAMP


def script(name: str) -> str:
    module = base64.b64encode(gzip.compress((BUILT / "core.wasm").read_bytes(), mtime=0)).decode()
    return (BUILT / name).read_text(encoding="utf-8").replace("@core.wasm@", module)


def package() -> dict[str, str]:
    """The text of each file, by name."""
    files = {name: f"// {STAMP}\n{script(name)}" for name in ("patience.js", "patience.d.ts", "table.js", "table.d.ts")}
    manifest = {
        "name": "pairing-patience",
        "version": VERSION,
        "description": STAMP,
        "license": "MIT",
        "type": "module",
        "main": "patience.js",
        "types": "patience.d.ts",
        "exports": {".": "./patience.js", "./patience.js": "./patience.js", "./table.js": "./table.js"},
    }
    return files | {"package.json": json.dumps(manifest, indent=2) + "\n"}
