"""Where the corpora are. `python -m recipes benchmarks` lays them out; see docs/building.md."""

from recipes.folders import add_data_option

__all__ = ["add_data_option"]
