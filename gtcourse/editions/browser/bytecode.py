"""Runs in the browser as `sitecustomize`, and compiles each module once for all visits.

Pyodide ships sources, and compiling them is most of what an import costs there. Those of its
standard library are in a zip file, from which Python compiles each twice.
"""

import marshal
import zipimport
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType

EARLIER = "/tmp/bytecode"  # python.mjs puts here what the last visit compiled


class Compiled:
    def __init__(self) -> None:
        with open(EARLIER, "rb") as file:  # noqa: PTH123 - pathlib would be compiled too soon
            earlier = file.read()
        self.by_path: dict[str, tuple[bytes, bytes]] = marshal.loads(earlier) if earlier else {}
        self.has_grown = False

    def code(self, path: str, source: bytes) -> CodeType:
        digest = source_hash(source)  # which depends on Python's version too
        known, dumped = self.by_path.get(path, (None, b""))
        if known == digest:
            return marshal.loads(dumped)  # type: ignore[no-any-return]
        code = compile(source, path, "exec", dont_inherit=True)
        self.by_path[path], self.has_grown = (digest, marshal.dumps(code)), True
        return code

    def unsaved(self) -> bytes | None:
        has_grown, self.has_grown = self.has_grown, False
        return marshal.dumps(self.by_path) if has_grown else None


compiled = Compiled()
zipimport._compile_source = compiled.code  # type: ignore[attr-defined]
SourceFileLoader.source_to_code = lambda _, source, path: compiled.code(path, source)  # type: ignore
