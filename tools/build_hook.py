import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root) / "tools/catalogues.py"), run_name="__main__")
        if version == "editable":
            # A checkout serves its own templates, styles and catalogues; copies in the environment would go stale.
            self.build_config.force_include.clear()
