"""Checks the fluid against theory and experiment. See docs/validation.md."""

import argparse
import re
import sys
from pathlib import Path

from agents import crowd, epidemic, predators, segregation
from bodies import box, disc, sphere, towed
from channels import schaefer_turek, sharp_weir, tail_water
from experiments import column, dam_break, kleefsman
from findings import Findings
from flumes import bar, irregular_waves, regular_waves, run_up
from materials import cushion, hysing, kleefsman_air, laplace, layers, lens, sessile
from pastes import incline, landslide, paste_channel, sand_heap, standing_paste, staron, thick_paste
from runs import MissingData
from theory import calm_start, couette, drop, poiseuille, still_tank, taylor_green
from tracers import convection, diffusion, lock_exchange, porous, wind
from waves import flume, standing_wave

CASES = {case.__name__.replace("_", "-"): case
         for case in (epidemic, predators, crowd, segregation,
                      diffusion, convection, lock_exchange, wind, porous,
                      still_tank, calm_start, standing_wave, flume, poiseuille, couette, taylor_green, drop,
                      disc, towed, sphere, box, column, kleefsman, dam_break, schaefer_turek, sharp_weir, tail_water,
                      layers, laplace, sessile, lens, hysing, cushion, kleefsman_air,
                      paste_channel, standing_paste, thick_paste, staron, sand_heap, incline, landslide,
                      regular_waves, irregular_waves, bar, run_up)}
SKIPPED = 77


def draw(found: Findings, path: Path) -> None:
    from matplotlib.figure import Figure  # which only the page needs
    from PIL import Image

    figure = Figure(figsize=(4.2 * len(found.plots), 3.1), layout="constrained")
    for axes, plot in zip(figure.subplots(1, len(found.plots), squeeze=False)[0], found.plots):
        for name, x, y, style in plot.curves:
            axes.plot(x, y, style, label=name, linewidth=1, markersize=3)
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, fontsize=8)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=80)
    Image.open(path).convert("RGB").quantize().save(path)  # half the size


def publish(name: str, found: Findings, page: Path) -> None:
    """Replaces the case's picture, and the table that follows it on the page."""
    picture = f"pictures/validation-{name}.png"
    draw(found, page.parent / picture)
    rows = "".join(f"| {f.what} | {f.shown()} | {f.limits()} |\n" for f in found.figures)
    table = f"({picture})\n\n| Error | Measured | Limit |\n|---|---|---|\n{rows}"
    page.write_text(re.sub(rf"\({picture}\)\n(\n(\|.*\n)+)?", table, page.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(CASES)}; default: all")
    parser.add_argument("--full", action="store_true", help="at full size, for a GPU")
    parser.add_argument("--page", type=Path, help="rewrite this page's tables and pictures")
    options = parser.parse_args()
    failed = False
    for name in options.cases or CASES:
        try:
            found = CASES[name](options.full)
        except MissingData as missing:
            print(f"{name} is skipped: {missing} is absent")
            return 1 if failed else SKIPPED
        for figure in found.figures:
            print(f"{name}: {figure.what}: {figure.shown()}, {figure.limits()}"
                  + ("" if figure.holds() else "   FAILS"), flush=True)
            failed |= not figure.holds()
        if options.page:
            publish(name, found, options.page)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
