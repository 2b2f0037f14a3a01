import onnxProto, { type onnx as Onnx } from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;
const { FLOAT, UINT8 } = TensorProto.DataType;
const OPSET = 17;
const IR_VERSION = 8;

type Attributes = Record<string, number | number[] | string>;

function attribute([name, value]: [string, Attributes[string]]): Onnx.IAttributeProto {
  const { AttributeType } = AttributeProto;
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: Buffer.from(value) };
  if (Number.isInteger(value)) return { name, type: AttributeType.INT, i: value };
  return { name, type: AttributeType.FLOAT, f: value };
}

/** An ONNX graph under construction, whose one input is `picture`: square planes of bytes. Values are their names. */
export class OnnxGraph {
  readonly #nodes: Onnx.INodeProto[] = [];
  readonly #constants: Onnx.ITensorProto[] = [];
  readonly picture = this.node('Cast', ['picture'], { to: FLOAT });

  node(opType: string, input: string[], attributes: Attributes = {}): string {
    const name = `${opType}_${this.#nodes.length}`;
    this.#nodes.push({ name, opType, input, output: [name], attribute: Object.entries(attributes).map(attribute) });
    return name;
  }

  constant(values: Float32Array, dims: number[]): string {
    const name = `constant_${this.#constants.length}`;
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#constants.push({ name, dims, dataType: FLOAT, rawData });
    return name;
  }

  encode(outputs: string[], sidePixels: number): Uint8Array {
    const side = { dimValue: sidePixels };
    const shape = { dim: [{ dimValue: 1 }, { dimValue: 3 }, side, side] };
    const graph = {
      name: 'watchful',
      node: this.#nodes,
      initializer: this.#constants,
      input: [{ name: 'picture', type: { tensorType: { elemType: UINT8, shape } } }],
      output: outputs.map((name) => ({ name, type: { tensorType: { elemType: FLOAT } } })),
    };
    return ModelProto.encode({ irVersion: IR_VERSION, opsetImport: [{ version: OPSET }], graph }).finish();
  }
}
