import type { Tensor } from '@tensorflow/tfjs-core';
import type { ModelDraft } from '../model/manifest.js';
import { directionsOf } from '../model/weights.js';
import type { Backend } from './backend.js';
import { embed, encode, project, type Sequence, type Tensors, weightTensors } from './definition.js';

/** A model ready to run on TensorFlow.js. A batch may mix lengths, but costs as much as its longest sequence. */
export class Network {
  private readonly tensors: Tensors;

  constructor(
    private readonly backend: Backend,
    private readonly model: ModelDraft,
  ) {
    this.tensors = weightTensors(backend.tf, model.weights);
  }

  /** `[batch, pooled]`: what the heads read. */
  features(sequences: readonly Sequence[]): Float32Array {
    return this.read(() => this.pooled(sequences));
  }

  /** `[batch, outputs]` */
  logits(sequences: readonly Sequence[]): Float32Array {
    return this.read(() => project(this.backend.tf, this.tensors, this.pooled(sequences)));
  }

  dispose(): void {
    this.backend.tf.dispose(this.tensors);
  }

  private read(compute: () => Tensor): Float32Array {
    return this.backend.tf.tidy(() => compute().dataSync<'float32'>());
  }

  private pooled(sequences: readonly Sequence[]): Tensor {
    const { manifest, weights } = this.model;
    const tensors = { ...this.tensors };
    for (const direction of directionsOf(manifest.network)) {
      const { data, shape } = embed(weights.embedding!, sequences, direction);
      tensors[`${direction}/inputs`] = this.backend.tf.tensor(data, shape);
    }
    const lengths = sequences.map(({ length }) => length);
    return encode(this.backend, manifest.network, tensors, lengths);
  }
}
