// The program that compiles each model in a folder from TensorFlow.js to ONNX, which has channels on the second axis.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { MODELS, type Model } from '../firmware/vision/models/catalogue.ts';
import { readGraph } from '../firmware/vision/models/graph-files.ts';
import { OnnxGraph } from './models-onnx.ts';

/** Older converters wrote text as character codes, newer ones as base64. */
type Text = number[] | string;

interface GraphNode {
  name: string;
  op: string;
  input: string[];
  attr: Record<string, { s?: Text; f?: number; b?: boolean; list?: { i?: string[]; s?: Text[] } }>;
}

const text = (value: Text = ''): string =>
  (typeof value === 'string' ? Buffer.from(value, 'base64') : Buffer.from(value)).toString();

class Compiler {
  readonly graph = new OnnxGraph();
  readonly #nodes: Map<string, GraphNode>;
  readonly #weights: tf.NamedTensorMap;
  readonly #compiled = new Map<string, string>();

  constructor(nodes: GraphNode[], weights: tf.NamedTensorMap, input: string) {
    this.#nodes = new Map(nodes.map((node) => [node.name, { ...node, input: node.input ?? [] }]));
    this.#weights = weights;
    this.#compiled.set(input, this.graph.picture);
  }

  /** The ONNX value that equals a node's output. Only what that depends on is compiled. */
  value(name = ''): string {
    const value = this.#compiled.get(name) ?? this.#compile(this.#node(name));
    this.#compiled.set(name, value);
    return value;
  }

  /** Cuts the weights of a biased convolution down to some of its output channels. */
  keepChannels(name: string, channels: number[]): void {
    const [convolution, bias] = this.#node(name).input;
    for (const weights of [bias, this.#node(convolution).input[1]] as string[]) {
      this.#weights[weights] = tf.gather(this.#weight(weights), channels, -1);
    }
  }

  #compile(node: GraphNode): string {
    const [first, second] = node.input;
    switch (node.op) {
      case 'Const':
        return this.#constant(tf.reshape(this.#weight(node.name), [1, -1, 1, 1]));
      case 'Conv2D':
      case '_FusedConv2D':
        return this.#convolution(node, tf.transpose(this.#weight(second), [3, 2, 0, 1]), 1);
      case 'DepthwiseConv2dNative':
      case 'FusedDepthwiseConv2dNative': {
        const filter = tf.transpose(this.#weight(second), [2, 3, 0, 1]);
        return this.#convolution(node, filter, filter.shape[0] as number);
      }
      case 'FusedBatchNorm': {
        const statistics = node.input.slice(1).map((name) => this.#constant(this.#weight(name)));
        const epsilon = node.attr.epsilon?.f as number;
        return this.graph.node('BatchNormalization', [this.value(first), ...statistics], { epsilon });
      }
      case 'Add':
      case 'AddN':
      case 'AddV2':
      case 'BiasAdd':
        return this.#sum(node);
      case 'Mul':
      case 'Sub':
        return this.graph.node(node.op, [this.value(first), this.value(second)]);
      case 'Relu6':
        return this.#activation(node.op, this.value(first));
      case 'ResizeBilinear': {
        // MoveNet only ever doubles, with half-pixel centres, which is ONNX's default.
        const scales = this.#constant(tf.tensor([1, 1, 2, 2]));
        return this.graph.node('Resize', [this.value(first), '', scales], { mode: 'linear' });
      }
      default:
        throw new Error(`The compiler does not know the operation ${node.op} of ${node.name}.`);
    }
  }

  #convolution({ input: [source, , bias], attr }: GraphNode, filter: tf.Tensor, group: number): string {
    const weights = (bias ? [filter, this.#weight(bias)] : [filter]).map((tensor) => this.#constant(tensor));
    const convolved = this.graph.node('Conv', [this.value(source), ...weights], {
      group,
      strides: attr.strides?.list?.i?.slice(1, 3).map(Number) as number[],
      auto_pad: text(attr.padding?.s) === 'SAME' ? 'SAME_UPPER' : 'VALID',
    });
    const activation = attr.fused_ops?.list?.s?.[1];
    return activation ? this.#activation(text(activation), convolved) : convolved;
  }

  #activation(op: string, value: string): string {
    if (op !== 'Relu6') return this.graph.node(op, [value]);
    return this.graph.node('Clip', [value, ...[0, 6].map((limit) => this.#constant(tf.scalar(limit)))]);
  }

  /**
   * TensorFlow's optimiser moved each residual block's bias behind the residual sum. Adding it to the convolution
   * first lets ONNX Runtime fuse all three, and keep its blocked layout through the whole network.
   */
  #sum(node: GraphNode): string {
    const terms = node.input
      .map((name) => this.#node(name))
      .flatMap((term) => (term.op === 'AddN' ? term.input.map((name) => this.#node(name)) : [term]));
    const rank = ({ op }: GraphNode): number => ['Const', 'Conv2D'].indexOf(op);
    if (terms.length > 2) terms.sort((a, b) => rank(b) - rank(a));
    return terms.map((term) => this.value(term.name)).reduce((sum, term) => this.graph.node('Add', [sum, term]));
  }

  #constant(tensor: tf.Tensor): string {
    return this.graph.constant(tensor.dataSync<'float32'>(), tensor.shape);
  }

  #node(name = ''): GraphNode {
    const node = this.#nodes.get(name);
    if (!node) throw new Error(`The graph has no node "${name}".`);
    return node;
  }

  #weight(name = ''): tf.Tensor {
    const weight = this.#weights[name];
    if (!weight) throw new Error(`"${name}" is not a constant.`);
    return weight;
  }
}

async function compileModel(folder: string, model: Model): Promise<Uint8Array> {
  await tf.setBackend('wasm');
  const { modelTopology, weightData = [], weightSpecs = [] } = await readGraph(folder, model.graph);
  const { node: nodes } = modelTopology as { node: GraphNode[] };
  return tf.tidy(() => {
    const compiler = new Compiler(nodes, tf.io.decodeWeights(weightData, weightSpecs), model.input);
    const outputs = model.outputs.map(({ node, channels }) => {
      if (channels) compiler.keepChannels(node, channels);
      return compiler.value(node);
    });
    return compiler.graph.encode(outputs, model.sidePixels);
  });
}

const [folder = '.'] = process.argv.slice(2);
for (const [name, model] of Object.entries(MODELS)) {
  await writeFile(join(folder, `${name}.onnx`), await compileModel(folder, model), { flush: true });
}
