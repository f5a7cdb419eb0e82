import protobuf from 'protobufjs/minimal.js';

export const ELEMENT = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;

type Element = keyof typeof ELEMENT;
type Values = Float32Array | Uint8Array | Int8Array | BigInt64Array;
type Attribute = number | number[] | string | OnnxGraph;
/** A protocol buffer message as pairs of field number and value. The numbers are those of ONNX's onnx.proto. */
type Message = [field: number, value: number | string | Uint8Array | Message][];

const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

/** Writes an ONNX graph. Each method returns the name of the value that it adds, to be used as a later input. */
export class OnnxGraph {
  private readonly fields: Message;
  private values = 0;

  /** Value names start with `name`, which keeps those of a graph and its subgraphs apart. */
  constructor(private readonly name: string) {
    this.fields = [[2, name]];
  }

  input(name: string, element: Element, shape: (number | string)[]): string {
    const dimensions: Message = shape.map((size) => [1, [[typeof size === 'number' ? 1 : 2, size]]]);
    this.fields.push([11, describeValue(name, element, [[2, dimensions]])]);
    return name;
  }

  output(name: string): void {
    this.fields.push([12, describeValue(name, 'float32', [])]);
  }

  constant(values: Values, shape: number[]): string {
    const name = this.nextName();
    const element = values.constructor.name.replace(/^Big|Array$/g, '').toLowerCase() as Element;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.fields.push([5, [...repeated(1, shape), [2, ELEMENT[element]], [8, name], [9, bytes]]]);
    return name;
  }

  /** A list of axes or sizes. */
  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  /** An operator with one result. ONNX Runtime's own operators are named `com.microsoft:Name`. */
  apply(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    return this.applyMany(1, operator, inputs, attributes)[0]!;
  }

  applyMany(results: number, operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string[] {
    const outputs = Array.from({ length: results }, () => this.nextName());
    const [type, domain = ''] = operator.split(':').reverse();
    const described = Object.entries(attributes).map(([name, value]): Message => [[1, name], ...OnnxGraph.held(value)]);
    this.fields.push([
      1,
      [...repeated(1, inputs), ...repeated(2, outputs), [4, type!], ...repeated(5, described), [7, domain]],
    ]);
    return outputs;
  }

  toModel(): Uint8Array {
    const operatorSets = Object.entries(OPERATOR_SETS).map(([domain, version]): Message => [
      [1, domain],
      [2, version],
    ]);
    return write(protobuf.Writer.create(), [[1, IR_VERSION], [7, this.fields], ...repeated(8, operatorSets)]).finish();
  }

  private nextName(): string {
    return `${this.name}${this.values++}`;
  }

  /** An attribute's value, and in field 20 its type. */
  private static held(value: Attribute): Message {
    if (typeof value === 'number')
      return [
        [3, value],
        [20, 2],
      ];
    if (typeof value === 'string')
      return [
        [4, value],
        [20, 3],
      ];
    if (Array.isArray(value)) return [...repeated(8, value), [20, 7]];
    return [
      [6, value.fields],
      [20, 5],
    ];
  }
}

function repeated(field: number, values: Message[number][1][]): Message {
  return values.map((value) => [field, value]);
}

function describeValue(name: string, element: Element, shape: Message): Message {
  return [
    [1, name],
    [2, [[1, [[1, ELEMENT[element]], ...shape]]]],
  ];
}

function write(writer: protobuf.Writer, message: Message): protobuf.Writer {
  for (const [field, value] of message) {
    writer.uint32((field << 3) | (typeof value === 'number' ? 0 : 2));
    if (typeof value === 'number') writer.int64(value);
    else if (typeof value === 'string') writer.string(value);
    else if (value instanceof Uint8Array) writer.bytes(value);
    else write(writer.fork(), value).ldelim();
  }
  return writer;
}
