// kafkajs reads only gzip by itself. A codec's package is loaded when a batch first needs it.
import { createRequire } from "node:module";
import { zstdDecompressSync } from "node:zlib";
import kafkajs from "kafkajs";

const require = createRequire(import.meta.url);
const { CompressionCodecs, CompressionTypes } = kafkajs;

CompressionCodecs[CompressionTypes.Snappy] = () => require("kafkajs-snappy")();
CompressionCodecs[CompressionTypes.LZ4] = () => ({ decompress: require("lz4-napi").decompressFrameSync });
CompressionCodecs[CompressionTypes.ZSTD] = () => ({ decompress: zstdDecompressSync });
