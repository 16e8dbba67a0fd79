/** Writes an expression as an ONNX model. */
import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  type GraphProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataLocation,
  type TensorProtoSchema,
} from 'onnx-buf';
import {
  type Attribute,
  any,
  type Data,
  type Operation,
  onnxType,
  type Source,
  sourcesOf,
  type Tensor,
} from './tensor.ts';

type Graph = MessageInitShape<typeof GraphProtoSchema>;

/** Where each stored weight lies, in a file beside the model. */
export interface ExternalData {
  file: string;
  ranges: Map<string, { offset: number; length: number }>;
}

export function bytesOf(data: Data): Uint8Array<ArrayBuffer> {
  return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
}

/** `looped` names the nodes in the bodies of loops. */
export function toOnnx(outputs: Record<string, Tensor>, external?: ExternalData, fused = true) {
  const looped: string[] = [];
  const formOf = (source: Operation) => (fused ? source : (source.unfused ?? source));
  const names = new Map<Source, string>();
  const nameOf = ({ source, index }: Pick<Tensor, 'source' | 'index'>): string => {
    if (source.kind === 'input') return source.name;
    return `${names.getOrInsertComputed(source, () => `_${names.size}`)}_${index}`;
  };

  const describe = (name: string, { type, shape }: Tensor, withShape: boolean) => {
    const dim = shape.map((n) => (n === any ? {} : { value: { case: 'dimValue' as const, value: BigInt(n) } }));
    const value = { elemType: onnxType[type], shape: withShape ? { dim } : undefined };
    return { name, type: { value: { case: 'tensorType' as const, value } } };
  };

  const attribute = (name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> => {
    if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
    if (typeof value === 'string') return { name, type: AttributeType.STRING, s: Buffer.from(value) };
    if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
    if ('float' in value) return { name, type: AttributeType.FLOAT, f: value.float };
    const results = value.outputs.map((tensor, i): [string, Tensor] => [`${nameOf(tensor)}_out${i}`, tensor]);
    return { name, type: AttributeType.GRAPH, g: graph(results, value.inputs) };
  };

  const graph = (results: [string, Tensor][], givenInputs?: Tensor[]): Graph => {
    const inputs: Tensor[] = [];
    const initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
    const node: MessageInitShape<typeof NodeProtoSchema>[] = [];
    for (const [source, tensor] of sourcesOf(
      results.map(([, tensor]) => tensor),
      formOf,
    )) {
      if (source.kind === 'input') inputs.push(tensor);
      else if (source.kind === 'constant') {
        const range = source.storedAs && external?.ranges.get(source.storedAs);
        const head = { name: nameOf(tensor), dataType: onnxType[tensor.type], dims: tensor.shape.map(BigInt) };
        const externalData = Object.entries({ location: external?.file, ...range }).map(([key, value]) => ({
          key,
          value: `${value}`,
        }));
        if (range) initializer.push({ ...head, dataLocation: TensorProto_DataLocation.EXTERNAL, externalData });
        else initializer.push({ ...head, rawData: bytesOf(source.read()) });
      } else {
        const form = formOf(source);
        const [opType, domain = ''] = form.op.split(':').reverse();
        node.push({
          opType,
          domain,
          input: form.inputs.map((x) => (x ? nameOf(x) : '')),
          output: Array.from({ length: source.outputCount }, (_, index) => nameOf({ source, index })),
          attribute: Object.entries(form.attributes).map(([name, value]) => attribute(name, value)),
        });
      }
    }
    for (const [name, tensor] of results) node.push({ opType: 'Identity', input: [nameOf(tensor)], output: [name] });
    if (givenInputs) looped.push(...node.map((own) => Object.assign(own, { name: own.output![0]! }).name));
    return {
      name: 'voicekeep',
      node,
      initializer,
      input: (givenInputs ?? inputs).map((tensor) => describe(nameOf(tensor), tensor, true)),
      output: results.map(([name, tensor]) => describe(name, tensor, false)),
    };
  };

  const model = create(ModelProtoSchema, {
    irVersion: 10n,
    opsetImport: [{ version: 21n }, { domain: 'com.microsoft', version: 1n }],
    graph: graph(Object.entries(outputs)),
  });
  return { model: toBinary(ModelProtoSchema, model), looped };
}
