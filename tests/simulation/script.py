"""The site's loop, run by Node, for the tests and the benchmark."""

import json
import subprocess
from pathlib import Path

from upcard.simulator.chunks import spells
from upcard.simulator.script import flattened, tally_from

KERNEL = Path(__file__).parents[2] / "site" / "static" / "js" / "worker" / "kernel.js"
DRIVER = """
import { readFileSync, writeFileSync } from "node:fs";
const { facts, names, spells } = JSON.parse(readFileSync(0, "utf8"));
const read = (name) => new Int32Array(new Uint8Array(readFileSync(name)).buffer);
const { Tables } = await import("./kernel.mjs");
const arrays = Object.fromEntries(names.map((name) => [name, read(name)]));
const start = process.cpuUsage();
const tables = new Tables(facts, arrays);
for (let rounds of spells) while (rounds) rounds = tables.play(rounds, 1);
const [results, sums] = tables.close();
const { user, system } = process.cpuUsage(start);
writeFileSync("results", results);
writeFileSync("sums", sums);
console.log((user + system) / 1e6);
"""


def play_in_node(arrays, chunk, folder):
    """The chunk's tally, and the CPU seconds that it took."""
    facts, named = flattened(arrays, chunk)
    for name, numbers in named.items():
        numbers.tofile(folder / name)
    (folder / "kernel.mjs").write_bytes(KERNEL.read_bytes())
    asked = json.dumps({"facts": facts, "names": list(named), "spells": list(spells(chunk))})
    command = ["node", "--input-type=module", "--eval", DRIVER]
    seconds = subprocess.check_output(command, input=asked, text=True, cwd=folder, timeout=120)
    tally = tally_from(*((folder / name).read_bytes() for name in ("results", "sums")))
    return tally, float(seconds)
