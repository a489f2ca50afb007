"""glTF files that Draco's own encoder has compressed."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy as np
from program import ProgramTest


def write_torus(around, across):
    i, j = np.meshgrid(np.arange(around), np.arange(across), indexing="ij")
    u, v = 2 * np.pi * i / around, 2 * np.pi * j / across
    ring = 1 + 0.3 * np.cos(v)
    points = np.stack([ring * np.cos(u), ring * np.sin(u), 0.3 * np.sin(v)], -1).astype("<f4").reshape(-1, 3)
    indices = np.stack([(i + a) % around * across + (j + b) % across
                        for a, b in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]], -1).astype("<u4").ravel()
    Path("plain.bin").write_bytes(points.tobytes() + indices.tobytes())
    Path("plain.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": len(indices), "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes},
                        {"buffer": 0, "byteOffset": points.nbytes, "byteLength": indices.nbytes}],
        "buffers": [{"uri": "plain.bin", "byteLength": points.nbytes + indices.nbytes}]}))


def compressed(name):
    subprocess.run(["draco_transcoder", "-i", "plain.gltf", "-o", name, "-qp", "16"], check=True, capture_output=True)
    return name


def checking(name):
    Path("s.yaml").write_text(f"domain: {{max: [2, 2, 2]}}\nflocks: {{}}\nsolids: [{{mesh: {{file: {name}}}}}]")
    return "check s.yaml"


@unittest.skipUnless(shutil.which("draco_transcoder"), "needs Debian's draco")
class Draco(ProgramTest):
    def test_indices_of_8_and_16_bits_read_like_the_plain_file(self):
        for size in (12, 8), (32, 16):
            write_torus(*size)
            plain, = self.json(checking("plain.gltf"))["solids"]
            for name in "packed.gltf", "packed.glb":
                packed, = self.json(checking(compressed(name)))["solids"]
                self.assertEqual(packed["triangles"], plain["triangles"])
                self.assertAlmostEqual(packed["volume"], plain["volume"], delta=1e-3)

    def test_a_part_that_needs_32_bits_is_refused_with_that_cause(self):
        write_torus(257, 256)
        self.refused(checking(compressed("packed.glb")), "Draco-compressed part with 32-bit indices")


if __name__ == "__main__":
    unittest.main()
