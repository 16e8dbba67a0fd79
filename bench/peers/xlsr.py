"""Times XLS-R 300M with a CTC head in PyTorch. Prints JSON. The weights are random, which does not change the time.

transcribe: from file to labels, on the reference segments. train: fine-tuning steps, as the usual recipe does them
(convolutions frozen, AdamW, batches of 8 of similar length), on the same segments, whose audio is decoded beforehand.
"""
import csv
import json
import sys
import time

import torch
from faster_whisper import decode_audio
from transformers import Wav2Vec2Config, Wav2Vec2ForCTC

torch.manual_seed(0)
mode, *paths = sys.argv[1:]
model = Wav2Vec2ForCTC(Wav2Vec2Config(
    hidden_size=1024, num_hidden_layers=24, num_attention_heads=16, intermediate_size=4096, vocab_size=40,
    feat_extract_norm="layer", do_stable_layer_norm=True, conv_bias=True, ctc_zero_infinity=True, mask_time_prob=0.075,
))


def segments():
    for path in paths:
        audio = torch.from_numpy(decode_audio(path))
        with open(path.rsplit(".", 1)[0] + ".tsv", encoding="utf-8") as rows:
            for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
                yield audio[int(row["start_ms"]) * 16 : int(row["end_ms"]) * 16], len(row["text"])


if mode == "transcribe":
    model.eval()
    with torch.inference_mode():
        model(torch.zeros(1, 16000))
        start, speech = time.perf_counter(), 0
        for clip, _ in segments():
            model(clip[None]).logits.argmax(-1)
            speech += len(clip) / 16000
else:
    model.train().freeze_feature_encoder()
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=1e-5, fused=True)
    ordered = sorted(segments(), key=lambda segment: len(segment[0]))
    batches = [ordered[i : i + 8] for i in range(0, len(ordered), 8)]

    def step(batch):
        clips = torch.nn.utils.rnn.pad_sequence([clip for clip, _ in batch], batch_first=True)
        model(clips, labels=torch.randint(1, 40, (len(batch), min(length for _, length in batch)))).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        return sum(len(clip) for clip, _ in batch) / 16000

    step(batches[0])
    start = time.perf_counter()
    speech = sum(step(batch) for batch in batches)
print(json.dumps({"seconds": time.perf_counter() - start, "speech": speech}))
