"""Prints small expected values from transformers and Silero, and saves the full-size models' outputs."""
import json
import sys
from importlib.metadata import distribution

import numpy as np
import onnxruntime
import torch
import transformers as T

torch.set_grad_enabled(False)
folder = sys.argv[1]
samples = np.fromfile(f"{folder}/samples.f32", dtype=np.float32)


def spread(values, count=48):
    flat = np.asarray(values).reshape(-1)
    return {"length": len(flat), "values": [round(float(flat[i * (len(flat) - 1) // (count - 1)]), 5) for i in range(count)]}


def layers_of(model, layers, features):
    """Each layer's own output, before any final norm."""
    outputs = []
    for layer in layers:
        layer.register_forward_hook(lambda _, __, y: outputs.append((y[0] if isinstance(y, tuple) else y)[0]))
    return outputs, model(features).last_hidden_state[0]


def w2v_bert(name, **config):
    model = T.Wav2Vec2BertModel.from_pretrained(name, **config).eval()
    # An odd last frame is dropped, where transformers would pad it after normalising.
    pairs = (1 + (len(samples) - 400) // 160) // 2
    audio = samples[: (2 * pairs - 1) * 160 + 400]
    features = T.SeamlessM4TFeatureExtractor()(audio, sampling_rate=16000, return_tensors="pt").input_features
    return layers_of(model, model.encoder.layers, features)[0]


def wav2vec2(name):
    model = T.Wav2Vec2ForCTC.from_pretrained(name).eval()
    audio = T.Wav2Vec2FeatureExtractor()(samples, sampling_rate=16000, return_tensors="pt").input_values
    outputs, last = layers_of(model.wav2vec2, model.wav2vec2.encoder.layers, audio)
    return outputs, last, model.lm_head(last).argmax(-1)


def tiny_wav2vec2(form):
    outputs, last, best = wav2vec2(f"{folder}/{form}")
    tokenizer = T.Wav2Vec2CTCTokenizer(f"{folder}/{form}/vocab.json", unk_token="[UNK]", pad_token="[PAD]")
    text = tokenizer.decode(best, clean_up_tokenization_spaces=False).replace("[UNK]", "")
    return {"layers": [spread(outputs[0]), spread(last)], "text": " ".join(text.split())}


mel = T.WhisperFeatureExtractor()(samples, sampling_rate=16000, return_tensors="pt").input_features
whisper = T.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny").eval()
middle, last = layers_of(whisper.model.encoder, whisper.model.encoder.layers, mel)
tokens = [50258, 50259, 50359, 50364, 440, 2227, 7628]
scores = whisper(mel, decoder_input_ids=torch.tensor([tokens])).logits[0].log_softmax(-1)

silero = onnxruntime.InferenceSession(str(distribution("silero-vad").locate_file("silero_vad/data/silero_vad.onnx")))
padded, state, voice = np.pad(samples, (64, -len(samples) % 512)), np.zeros((2, 1, 128), np.float32), []
for at in range(0, len(padded) - 64, 512):
    chance, state = silero.run(None, {"input": padded[None, at : at + 576], "state": state, "sr": np.array(16000)})
    voice.append(chance.item())

w2v_bert("facebook/w2v-bert-2.0", num_hidden_layers=6)[5].numpy().tofile(f"{folder}/w2v-bert-2.0.f32")
wav2vec2("facebook/wav2vec2-base-960h")[0][5].numpy().tofile(f"{folder}/wav2vec2-base-960h.f32")
small = T.WhisperModel.from_pretrained("openai/whisper-small").eval().encoder
layers_of(small, small.layers, mel)[0][5].numpy().tofile(f"{folder}/whisper-small.f32")

print(json.dumps({
    "transformers": T.__version__,
    "w2vBert": [spread(output) for output in w2v_bert(f"{folder}/tiny")],
    "wav2vec2": {form: tiny_wav2vec2(form) for form in ["base", "xls-r"]},
    "whisperLayer2": spread(middle[1]),
    "whisperEncoder": spread(last),
    "whisperDecoder": {
        "tokens": tokens,
        "best": [int(i) for i in scores.argmax(-1)],
        "scores": [round(float(x), 5) for x in scores.max(-1).values],
    },
    "silero": spread(voice),
}))
