"""Draws the README's chart from the output of `peers`. Usage: chart.py PEERS_CSV OUTPUT_PNG"""

import csv
import sys

import matplotlib.pyplot as plt
from matplotlib.ticker import FuncFormatter, NullFormatter

# The start of a set's name, and how its points look in this crate and in another.
SCHEMES = {
    "aimer": ("AIMer v3", "#1f6feb"),
    "faest": ("FAEST", "#d9730d"),
    "mqom": ("MQOM v3", "#1a7f37"),
    "ml-dsa": ("ML-DSA", "#8250df"),
    "slh-dsa": ("SLH-DSA", "#57606a"),
}
LABEL_PREFIXES = ["aimer", "faest_", "FAEST-", "mqom3_cat1_gf16_", "mqom3_cat1_gf2_", "ML-DSA-", "SLH-DSA-SHA2-"]

with open(sys.argv[1]) as file:
    rows = [row for row in csv.DictReader(file) if any(mark in row["set"] for mark in ("128", "cat1", "44"))]


def format_label(name: str) -> str:
    prefix = next(prefix for prefix in LABEL_PREFIXES if name.startswith(prefix))
    return name.removeprefix(prefix).removesuffix("_ct").replace("_", "-").lower()


figure, panels = plt.subplots(1, 2, sharex=True, sharey=True, figsize=(12, 5.6), layout="constrained")
for panel, (column, title) in zip(panels, [("sign_us", "Sign"), ("verify_us", "Verify")]):
    for crate in dict.fromkeys(row["crate"] for row in rows):
        for start, (scheme, colour) in SCHEMES.items():
            points = [row for row in rows if row["crate"] == crate and row["set"].lower().startswith(start)]
            if not points:
                continue
            times, sizes = ([float(row[key]) for row in points] for key in (column, "signature_bytes"))
            is_ours = crate == "aimer-signature"
            version = {"faest": " v3" if is_ours else " v2"}.get(start, "")
            name = f"{scheme}{version}, {'this crate' if is_ours else crate + ' crate'}"
            panel.scatter(times, sizes, s=55, edgecolors=colour, facecolors=colour if is_ours else "white", label=name, zorder=3)
            for row, time, size in zip(points, times, sizes):
                panel.annotate(format_label(row["set"]), (time, size), xytext=(6, 0), textcoords="offset points", va="center", fontsize=8, color=colour)
    panel.set(title=title, xscale="log", yscale="log", xlabel="microseconds", yticks=[2500, 3500, 5000, 7000, 10000, 17000])
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
        axis.set_minor_formatter(NullFormatter())
    panel.margins(x=0.1)
    panel.grid(color="#eceff2")
    panel.spines[["top", "right"]].set_visible(False)
panels[0].set_ylabel("signature, bytes")
panels[1].legend(fontsize=9, framealpha=1)
figure.suptitle("Post-quantum signatures in Rust at 128-bit security: lower and further left is better")
figure.savefig(sys.argv[2], dpi=110)
