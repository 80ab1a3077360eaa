// The body of a Produce request, versions 3 to 7, uncompressed: https://kafka.apache.org/documentation/#recordbatch
import type { Message } from "kafkajs";
import { crc32c } from "./crc32c.ts";

const MAGIC = 2;
const TRANSACTIONAL = 0x10;
/** At least what frames a request, a topic or a batch, a record, and a header. */
const FRAMING = { request: 16, batch: 80, record: 40, header: 12 };

type Bytes = Buffer | string | null | undefined;
type Batch = { partition: number; firstSequence?: number; messages: Message[] };

/** As kafkajs's producer gives it. */
export interface ProduceRequest {
  acks: number;
  timeout: number;
  transactionalId?: string;
  producerId?: { toString(): string };
  producerEpoch?: number;
  topicData: { topic: string; partitions: Batch[] }[];
}

const lengthOf = (bytes: Bytes): number => (bytes == null ? -1 : Buffer.byteLength(bytes));
const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value);

function varintSize(value: number): number {
  let size = 1;
  for (let rest = zigzag(value); rest >= 128; rest = Math.floor(rest / 128)) size++;
  return size;
}

const fieldSize = (length: number): number => varintSize(length) + Math.max(length, 0);

function headersOf({ headers }: Message): [string, Bytes][] {
  const pairs: [string, Bytes][] = [];
  for (const name in headers) for (const value of [headers[name]].flat()) pairs.push([name, value]);
  return pairs;
}

/** No less than the request takes. A UTF-16 unit is at most three bytes. */
function roomFor({ transactionalId, topicData }: ProduceRequest): number {
  const most = (bytes: Bytes): number => (typeof bytes === "string" ? 3 * bytes.length : (bytes?.length ?? 0));
  let room = FRAMING.request + most(transactionalId);
  for (const { topic, partitions } of topicData) {
    room += most(topic) + FRAMING.batch * (partitions.length + 1);
    for (const message of partitions.flatMap(({ messages }) => messages)) {
      room += FRAMING.record + most(message.key) + most(message.value);
      for (const [name, value] of headersOf(message)) room += FRAMING.header + most(name) + most(value);
    }
  }
  return room;
}

/** Every request is written to this one buffer. */
let out = Buffer.alloc(0);
let at = 0;

function int(value: number, bytes: number): void {
  at = out.writeIntBE(value, at, bytes);
}

function long(value: number | string): void {
  at = out.writeBigInt64BE(BigInt(value), at);
}

function varint(value: number): void {
  let rest = zigzag(value);
  for (; rest >= 128; rest = Math.floor(rest / 128)) out[at++] = (rest % 128) | 128;
  out[at++] = rest;
}

function name(text: string | undefined): void {
  int(lengthOf(text), 2);
  if (text) at += out.write(text, at);
}

function field(bytes: Bytes, length = lengthOf(bytes)): void {
  varint(length);
  if (bytes) at += typeof bytes === "string" ? out.write(bytes, at) : bytes.copy(out, at);
}

function record(message: Message, timeDelta: number, offsetDelta: number): void {
  const keyLength = lengthOf(message.key);
  const valueLength = lengthOf(message.value);
  const headers = headersOf(message);
  let size = 1 + varintSize(timeDelta) + varintSize(offsetDelta) + varintSize(headers.length);
  for (const [key, value] of headers) size += fieldSize(lengthOf(key)) + fieldSize(lengthOf(value));
  varint(size + fieldSize(keyLength) + fieldSize(valueLength));
  out[at++] = 0; // Attributes.
  varint(timeDelta);
  varint(offsetDelta);
  field(message.key, keyLength);
  field(message.value, valueLength);
  varint(headers.length);
  for (const pair of headers) for (const bytes of pair) field(bytes);
}

function batch(request: ProduceRequest, { partition, firstSequence = 0, messages }: Batch): void {
  const now = Date.now();
  const times = messages.map(({ timestamp }) => Number(timestamp ?? now));
  const earliest = times.reduce((a, b) => Math.min(a, b));
  int(partition, 4);
  // The sizes and the checksum are filled in last.
  const sizeAt = at;
  int(0, 4);
  long(0); // The first offset, which the broker sets.
  const lengthAt = at;
  int(0, 4);
  int(0, 4); // The leader's epoch, likewise.
  int(MAGIC, 1);
  const checksumAt = at;
  int(0, 4);
  int(request.transactionalId ? TRANSACTIONAL : 0, 2);
  int(messages.length - 1, 4);
  long(earliest);
  long(times.reduce((a, b) => Math.max(a, b)));
  long(String(request.producerId ?? -1));
  int(request.producerEpoch ?? 0, 2);
  int(firstSequence, 4);
  int(messages.length, 4);
  for (let n = 0; n < messages.length; n++) record(messages[n], times[n] - earliest, n);
  for (const place of [sizeAt, lengthAt]) out.writeInt32BE(at - place - 4, place);
  out.writeUInt32BE(crc32c(out.subarray(checksumAt + 4, at)), checksumAt);
}

/** The bytes are good until the next call. */
export function encodeProduce(request: ProduceRequest): Buffer {
  const room = roomFor(request);
  if (out.length < room) out = Buffer.allocUnsafe(room);
  at = 0;
  name(request.transactionalId);
  int(request.acks, 2);
  int(request.timeout, 4);
  int(request.topicData.length, 4);
  for (const { topic, partitions } of request.topicData) {
    name(topic);
    int(partitions.length, 4);
    for (const partition of partitions) batch(request, partition);
  }
  return out.subarray(0, at);
}
