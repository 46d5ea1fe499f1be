""".ci/layout.py, on a small project."""

import pytest

LAYERS = """
tourney_layer(model LINKS run)
tourney_layer(os USES model)
tourney_layer(run HOT USES
              os LINKS Some::library)
tourney_layer(exact FEATURE USES run)
tourney_layer(evolve FEATURE USES run)
"""
SOUND = {
    "framework/CMakeLists.txt": LAYERS,
    "framework/include/tourney/abi.h": "#include <stdint.h>",
    "framework/model/game.hpp": "#include <tourney/abi.h>",
    "framework/os/cpus.hpp": "",
    "framework/run/journal/journal.hpp": '#include "model/game.hpp"',
    "framework/exact/regret.hpp": '#include "run/journal/journal.hpp"',
    "framework/cli/CMakeLists.txt": "",
    "framework/cli/flags.hpp": '#include "exact/regret.hpp"',
    "plugins/cjal/batch.hpp": "#include <tourney/abi.h>",
    "plugins/cjal/cjal.cpp": '#include "batch.hpp"\n#include "cjal/batch.hpp"',
} | {f"docs/{page}.md": "" for page in range(30)}


def test_a_sound_project_passes(run_script):
    assert run_script("layout.py", SOUND, status=0) == ""


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("framework/model/new.cpp", '"run/journal/journal.hpp"'),
        ("framework/model/new.cpp", "<os/cpus.hpp>"),
        ("framework/model/new.cpp", '"../os/cpus.hpp"'),
        ("framework/evolve/moran/new.cpp", '"exact/regret.hpp"'),
        ("framework/run/new.hpp", '"cli/flags.hpp"'),
        ("framework/undeclared/new.cpp", '"model/game.hpp"'),
        ("framework/include/tourney/new.h", '"model/game.hpp"'),
        ("framework/cli/new.cpp", '"cjal/batch.hpp"'),
        ("plugins/basic/new.cpp", '"cjal/batch.hpp"'),
        ("plugins/basic/new.c", '"../../framework/model/game.hpp"'),
    ],
)
def test_a_forbidden_include_is_named(run_script, file, include):
    said = run_script("layout.py", SOUND | {file: f"\n#include {include}\n"}, status=1)
    assert said.startswith(f"{file}:2 includes ") and said.count("\n") == 1


def test_a_feature_cannot_be_declared_to_use_another(run_script):
    layers = LAYERS + "tourney_layer(check FEATURE USES run exact)"
    said = run_script("layout.py", SOUND | {"framework/CMakeLists.txt": layers}, status=1)
    assert "framework/check uses the feature framework/exact" in said


def test_a_crowded_folder_is_named(run_script):
    assert "docs holds 31 files" in run_script("layout.py", SOUND | {"docs/new.md": ""}, status=1)
