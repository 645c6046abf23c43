// Compresses one file into another.

/// <reference lib="deno.ns" />
import { constants, zstdCompressSync } from "node:zlib";

const [input, output, level] = Deno.args;
const params = { [constants.ZSTD_c_compressionLevel]: Number(level) };
const data = Deno.readFileSync(input);
// The worker's decoder needs the original size in the frame's header.
const options = { params, pledgedSrcSize: data.length };
Deno.writeFileSync(output, zstdCompressSync(data, options));
