// Takes a snake's seat on a Snakepit server, and plays match after match over a WebSocket.

import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import protobuf from "protobufjs";
import WebSocket from "ws";

/**
 * The parts of the protocol's messages that this bot reads.
 * @typedef {{ seat: number, cells: number[], heading: string }} Snake
 * @typedef {{ turn: number, board: { width: number, height: number }, snakes: Snake[],
 *   entities: { kind: string, cell: number }[] }} Frame
 * @typedef {{ code: string, state: string, matchNumber: number }} Room
 * @typedef {{ room?: Room, frame?: Frame, seat?: number,
 *   gameOver?: { description: string, length: number } }} Update
 */

const STEPS = { UP: [0, -1], RIGHT: [1, 0], DOWN: [0, 1], LEFT: [-1, 0] };

/**
 * Steps toward the nearest fruit, on a cell that is free. Your ideas go here.
 * @param {Frame} frame
 * @param {Snake} snake
 * @returns {string}
 */
function choose({ board: { width, height }, snakes, entities }, snake) {
  const place = (/** @type {number} */ cell) => [cell % width, Math.floor(cell / width)];
  const taken = new Set(snakes.flatMap((other) => other.cells));
  const fruits = entities.filter((e) => e.kind === "ENTITY_KIND_FRUIT").map((e) => place(e.cell));
  const [headX, headY] = place(snake.cells[0]);
  let best = { direction: snake.heading, distance: Infinity };
  for (const [name, [dx, dy]] of Object.entries(STEPS)) {
    const [x, y] = [headX + dx, headY + dy];
    const isFree = x >= 0 && x < width && y >= 0 && y < height && !taken.has(y * width + x);
    const distances = fruits.map(([fx, fy]) => Math.abs(x - fx) + Math.abs(y - fy));
    const distance = Math.min(width + height, ...distances);
    if (isFree && distance < best.distance) best = { direction: `DIRECTION_${name}`, distance };
  }
  return best.direction;
}

const { values: flags } = parseArgs({
  options: {
    server: { type: "string", default: "http://127.0.0.1:50051" },
    password: { type: "string" },
    room: { type: "string" },
    mode: { type: "string", default: "arena" },
    name: { type: "string", default: "Node" },
    matches: { type: "string" },
  },
});
const server = flags.server.includes("://") ? flags.server : `http://${flags.server}`;
const service = new URL("/snakepit.v1.RoomService/", server);
/** @type {Record<string, string>} */
const headers = flags.password ? { authorization: `Bearer ${flags.password}` } : {};

const protocol = new protobuf.Root();
protocol.resolvePath = (_, file) => fileURLToPath(new URL(`../../proto/${file}`, import.meta.url));
protocol.loadSync("snakepit/v1/room.proto");

/** @type {(name: string, fields: object) => Uint8Array} */
const encode = (name, fields) => {
  const type = protocol.lookupType(name);
  return type.encode(type.fromObject(fields)).finish();
};

/** @type {(name: string, bytes: Uint8Array) => object} */
const decode = (name, bytes) => {
  const type = protocol.lookupType(name);
  return type.toObject(type.decode(bytes), { enums: String, defaults: true });
};

/**
 * One call by gRPC-Web, which puts a byte of flags and a length before each message.
 * @param {string} method
 * @param {object} fields
 * @returns {Promise<object>}
 */
async function call(method, fields) {
  const body = Buffer.concat([Buffer.alloc(5), encode(`${method}Request`, fields)]);
  body.writeUInt32BE(body.length - 5, 1);
  const answer = await fetch(new URL(method, service), {
    method: "POST",
    headers: { ...headers, "content-type": "application/grpc-web+proto" },
    body,
  });
  const refusal = answer.headers.get("grpc-message") ?? (answer.ok ? "" : answer.statusText);
  if (refusal) throw new Error(decodeURIComponent(refusal));
  const bytes = Buffer.from(await answer.arrayBuffer());
  return decode(`${method}Response`, bytes.subarray(5, 5 + bytes.readUInt32BE(1)));
}

/**
 * Answers each turn, until enough matches are over.
 * @param {{ token: string, room: Room }} ticket
 * @returns {Promise<void>}
 */
function play({ token, room }) {
  const socket = new WebSocket(new URL("Attend", service), { headers });
  const finished = new Set();
  const answer = (/** @type {Update} */ update) => {
    room = update.room ?? room;
    const { frame, seat, gameOver } = update;
    const snake = frame?.snakes.find((snake) => snake.seat === seat);
    // A result comes again once it is stored.
    if (gameOver && !finished.has(room.matchNumber)) {
      finished.add(room.matchNumber);
      console.log(`${gameOver.description} Length: ${gameOver.length}.`);
    }
    if (finished.size === Number(flags.matches)) {
      socket.close();
    } else if (room.state === "ROOM_STATE_STOPPED") {
      // It may be the host's to ask, or another may have asked first.
      if (finished.has(room.matchNumber)) call("PlayAgain", { token }).catch(() => {});
    } else if (frame && snake) {
      const input = { direction: choose(frame, snake) };
      socket.send(encode("AttendRequest", { input, turn: frame.turn }));
    }
  };
  return new Promise((resolve, reject) => {
    socket.on("open", () => socket.send(encode("AttendRequest", { token })));
    socket.on("message", (/** @type {Buffer} */ data, isBinary) => {
      if (isBinary) answer(decode("AttendResponse", data));
      else reject(new Error(JSON.parse(data.toString()).message));
    });
    socket.on("error", reject);
    socket.on("close", () => {
      if (finished.size === Number(flags.matches)) resolve();
      else reject(new Error("The connection was lost."));
    });
  });
}

try {
  const entrant = { playerName: flags.name, bot: true };
  const joining = flags.room
    ? call("JoinRoom", { code: flags.room, entrant })
    : call("QuickJoin", { mode: flags.mode, entrant });
  const { ticket } = /** @type {{ ticket: { token: string, room: Room } }} */ (await joining);
  console.log(`Joined room ${ticket.room.code}.`);
  await play(ticket);
  await call("LeaveRoom", { token: ticket.token });
} catch (error) {
  const { message, cause } = /** @type {Error} */ (error);
  console.error(`${flags.server}: ${cause instanceof Error ? cause.message : message}`);
  process.exit(1);
}
