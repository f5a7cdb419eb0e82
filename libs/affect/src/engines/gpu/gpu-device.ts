import { create, globals } from 'webgpu';

export interface Card {
  device: GPUDevice;
  name: string;
  /** Dawn lives only as long as this is held. */
  instance: GPU;
}

const SOFTWARE = /swiftshader|llvmpipe|lavapipe/i;
const ERROR_KINDS = ['validation', 'out-of-memory', 'internal'] as const;
const WANTED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupStorageSize',
] as const;

Object.assign(globalThis, globals);

export async function openCard({ allowSoftware }: { allowSoftware: boolean }): Promise<Card> {
  const instance = create([]);
  const adapter = await instance.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('WebGPU found no card (on Linux it needs the Vulkan loader and a Vulkan driver)');
  const { device, description, isFallbackAdapter } = adapter.info;
  const name = `${device}, ${description}`;
  const isSoftware = isFallbackAdapter || SOFTWARE.test(name);
  if (isSoftware && !allowSoftware) throw new Error(`WebGPU found only a software card (${name})`);
  const requiredLimits = Object.fromEntries(WANTED_LIMITS.map((limit) => [limit, adapter.limits[limit]]));
  return {
    device: await adapter.requestDevice({ requiredLimits }),
    name: isSoftware ? `${name} (software)` : name,
    instance,
  };
}

/** WebGPU does not throw: work that fails leaves zeros behind. This turns its faults into a rejection. */
export async function checked<Result>(device: GPUDevice, work: () => Result): Promise<Result> {
  for (const kind of ERROR_KINDS) device.pushErrorScope(kind);
  const result = work();
  const errors = await Promise.all(ERROR_KINDS.map(() => device.popErrorScope()));
  const error = errors.findLast((found) => found !== null);
  if (error) throw new Error(error.message.split('\n')[0]);
  return result;
}

export function upload(device: GPUDevice, values: Float32Array | Int32Array | Int16Array): GPUBuffer {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: values.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, values.buffer, values.byteOffset, values.byteLength);
  return buffer;
}

/** Compiles a kernel. The function returned adds one dispatch, with its buffers in the order of their bindings. */
export function compile(
  device: GPUDevice,
  code: string,
): (pass: GPUComputePassEncoder, buffers: GPUBuffer[], workgroups: [number, number, number?]) => void {
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const layout = pipeline.getBindGroupLayout(0);
  return (pass, buffers, [x, y, z = 1]) => {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
    pass.dispatchWorkgroups(Math.ceil(x), Math.ceil(y), z);
  };
}
