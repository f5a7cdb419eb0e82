import { outputSize } from '../../model/heads.js';
import type { Manifest } from '../../model/manifest.js';
import { pooledSize } from '../../model/weights.js';

/** A workgroup runs one direction of this many posts: a `mat4x4f` holds one value for each. */
export const GROUP_POSTS = 16;
/** The workgroups of the two small kernels are this many columns by this many rows. */
export const TILE = { columns: 16, rows: 8 };

/** Spells out code for each column of a matrix, so that no driver has to unroll a loop to keep it in registers. */
const eachQuad = (code: (quad: number) => string): string => [0, 1, 2, 3].map(code).join('\n');

/** Bytes of workgroup memory that the LSTM kernel takes: the state, and four values for the softmax. */
export const workgroupBytes = (hiddenSize: number): number => (hiddenSize + 4) * GROUP_POSTS * 4;

function constants({ network, heads }: Manifest): string {
  return `
    const E = ${network.embeddingSize}u;
    const H = ${network.hiddenSize}u;
    const DIRECTIONS = ${network.bidirectional ? 2 : 1}u;
    const POOLED = ${pooledSize(network)}u;
    const OUTPUTS = ${outputSize(heads)}u;`;
}

/** Fills the table's rows for new tokens: embedding times input weights, the four gates of a unit in half precision. */
export const foldShader = (manifest: Manifest): string => /* wgsl */ `
  ${constants(manifest)}
  @group(0) @binding(0) var<storage> embeddings: array<f32>; // [token, E]
  @group(0) @binding(1) var<storage> firstSlot: u32;
  @group(0) @binding(2) var<storage> kernel: array<vec4f>; // [direction, E, H]
  @group(0) @binding(3) var<storage> bias: array<vec4f>; // [direction, H]
  @group(0) @binding(4) var<storage, read_write> table: array<vec2u>; // [slot, direction, H]

  @compute @workgroup_size(${TILE.columns}, ${TILE.rows})
  fn main(@builtin(global_invocation_id) id: vec3u) {
    let unit = id.x;
    let token = id.y;
    let direction = id.z;
    if (unit >= H || token * E >= arrayLength(&embeddings)) { return; }
    var gates = bias[direction * H + unit];
    for (var k = 0u; k < E; k++) {
      gates += embeddings[token * E + k] * kernel[(direction * E + k) * H + unit];
    }
    let row = (firstSlot + token) * DIRECTIONS + direction;
    table[row * H + unit] = vec2u(pack2x16float(gates.xy), pack2x16float(gates.zw));
  }`;

/** A running softmax: each step scales down the sum so far by `kept`, and adds the new state by `added`. */
const ATTEND = /* wgsl */ `
  for (var quad = unit; quad < 4u; quad += H) {
    var score = vec4f();
    for (var k = 0u; k < H; k++) { score += hidden[k][quad] * attention[direction * H + k]; }
    let isToken = slots[first + quad] != vec4u();
    let isFirst = total[quad] == vec4f();
    let newPeak = select(peak[quad], select(max(peak[quad], score), score, isFirst), isToken);
    kept[quad] = exp(min(peak[quad] - newPeak, vec4f()));
    added[quad] = select(vec4f(), exp(min(score - newPeak, vec4f())), isToken);
    total[quad] = total[quad] * kept[quad] + added[quad];
    peak[quad] = newPeak;
  }
  workgroupBarrier();
  ${eachQuad(
    (q) => `
    weighted[${q}] = weighted[${q}] * kept[${q}] + state[${q}] * added[${q}];
    largest[${q}] = select(largest[${q}], max(largest[${q}], state[${q}]), isToken${q});`,
  )}`;

/**
 * The whole sequence in one dispatch, pooling included: a workgroup for each direction and 16 posts, a thread for each
 * hidden unit, and the state in workgroup memory. A post's state stands still on padding, whose slot is 0.
 */
export function lstmShader(manifest: Manifest, recurrentScale: number): string {
  const attends = manifest.network.pooling === 'max-attention';
  return /* wgsl */ `
  ${constants(manifest)}
  @group(0) @binding(0) var<storage> slots: array<vec4u>; // [step, quad], one group after another
  @group(0) @binding(1) var<storage> groupStarts: array<u32>;
  @group(0) @binding(2) var<storage> table: array<vec2u>;
  @group(0) @binding(3) var<storage> recurrent: array<vec2u>; // [direction, H, H], four gates of 16 bits
  @group(0) @binding(4) var<storage, read_write> pooled: array<f32>; // [post, POOLED]
  ${attends ? '@group(0) @binding(5) var<storage> attention: array<f32>; // [direction, H]' : ''}

  var<workgroup> hidden: array<mat4x4f, H>;
  var<workgroup> peak: mat4x4f;
  var<workgroup> total: mat4x4f;
  var<workgroup> kept: mat4x4f;
  var<workgroup> added: mat4x4f;

  // Some cards' tanh overflows on large inputs.
  fn squash(x: vec4f) -> vec4f { return tanh(clamp(x, vec4f(-10), vec4f(10))); }
  fn sigmoid(x: vec4f) -> vec4f { return 0.5 + 0.5 * squash(0.5 * x); }

  fn gatesOf(slot: u32, column: u32) -> vec4f {
    let halves = table[slot * DIRECTIONS * H + column];
    return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
  }

  // A column for each gate, holding its input for four posts.
  fn gateInputs(four: vec4u, at: u32) -> mat4x4f {
    return transpose(mat4x4f(gatesOf(four.x, at), gatesOf(four.y, at), gatesOf(four.z, at), gatesOf(four.w, at)));
  }

  fn storeFour(at: u32, values: vec4f) {
    for (var post = 0u; post < 4u; post++) { pooled[at + post * POOLED] = values[post]; }
  }

  @compute @workgroup_size(H)
  fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) unit: u32) {
    let direction = id.y;
    let start = groupStarts[id.x];
    let steps = groupStarts[id.x + 1u] - start;
    var state: mat4x4f;
    var cell: mat4x4f;
    var weighted: mat4x4f;
    var largest = mat4x4f(vec4f(-1), vec4f(-1), vec4f(-1), vec4f(-1));

    for (var step = 0u; step < steps; step++) {
      let first = 4u * (start + select(step, steps - 1u - step, direction == 1u));
      ${eachQuad(
        (q) => `
        let isToken${q} = slots[first + ${q}u] != vec4u();
        var gates${q} = gateInputs(slots[first + ${q}u], direction * H + unit);`,
      )}
      // The state is zero before the first step.
      for (var k = select(0u, H, step == 0u); k < H; k++) {
        let halves = recurrent[(direction * H + k) * H + unit];
        let w = f32(${recurrentScale}) * vec4f(unpack2x16snorm(halves.x), unpack2x16snorm(halves.y));
        let h = hidden[k];
        ${eachQuad((q) => `gates${q} += mat4x4f(h[${q}] * w.x, h[${q}] * w.y, h[${q}] * w.z, h[${q}] * w.w);`)}
      }
      ${eachQuad(
        (q) => `
        let cell${q} = sigmoid(gates${q}[1]) * cell[${q}] + sigmoid(gates${q}[0]) * squash(gates${q}[2]);
        cell[${q}] = select(cell[${q}], cell${q}, isToken${q});
        state[${q}] = select(state[${q}], sigmoid(gates${q}[3]) * squash(cell${q}), isToken${q});`,
      )}
      workgroupBarrier();
      hidden[unit] = state;
      workgroupBarrier();
      ${attends ? ATTEND : ''}
    }

    let at = id.x * ${GROUP_POSTS}u * POOLED + direction * (POOLED / DIRECTIONS) + unit;
    ${eachQuad((q) =>
      attends
        ? `storeFour(at + ${4 * q}u * POOLED, largest[${q}]);
           storeFour(at + ${4 * q}u * POOLED + H, weighted[${q}] / max(total[${q}], vec4f(1)));`
        : `storeFour(at + ${4 * q}u * POOLED, state[${q}]);`,
    )}
  }`;
}

export const headsShader = (manifest: Manifest): string => /* wgsl */ `
  ${constants(manifest)}
  @group(0) @binding(0) var<storage> pooled: array<f32>; // [post, POOLED]
  @group(0) @binding(1) var<storage> kernel: array<f32>; // [POOLED, OUTPUTS]
  @group(0) @binding(2) var<storage> bias: array<f32>;
  @group(0) @binding(3) var<storage, read_write> logits: array<f32>; // [post, OUTPUTS]

  @compute @workgroup_size(${TILE.columns}, ${TILE.rows})
  fn main(@builtin(global_invocation_id) id: vec3u) {
    if (id.x >= OUTPUTS) { return; }
    var logit = bias[id.x];
    for (var k = 0u; k < POOLED; k++) { logit += pooled[id.y * POOLED + k] * kernel[k * OUTPUTS + id.x]; }
    logits[id.y * OUTPUTS + id.x] = logit;
  }`;
