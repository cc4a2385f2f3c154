from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import approval_bot

SOURCE = Path(approval_bot.__file__).parent
MOST_FILES = 16


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("approval_bot", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_no_folder_but_the_store_is_a_heap():
    files = (path for path in SOURCE.rglob("*.py") if path.name != "__init__.py")
    sizes = Counter(str(path.parent.relative_to(SOURCE)) for path in files)
    assert {folder for folder, size in sizes.items() if size > MOST_FILES} == {"store"}
