"""Times faster-whisper small (int8) from file to words. Prints JSON. Loading the model is not timed."""
import json
import os
import sys
import time

from faster_whisper import BatchedInferencePipeline, WhisperModel

work, setting, language, *paths = sys.argv[1:]
folder = f"{work}/faster-whisper-small"
if not os.path.exists(f"{folder}/model.bin"):
    from ctranslate2.converters import TransformersConverter

    TransformersConverter("openai/whisper-small", copy_files=["tokenizer.json"]).convert(folder, quantization="int8", force=True)

model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=len(os.sched_getaffinity(0)))
greedy = dict(beam_size=1, best_of=1, temperature=0, condition_on_previous_text=False)
run = {
    "defaults": lambda path: model.transcribe(path, language=language, word_timestamps=True),
    "batched": lambda path: BatchedInferencePipeline(model).transcribe(path, language=language, batch_size=8, **greedy),
}[setting]
start = time.perf_counter()
texts = ["".join(segment.text for segment in run(path)[0]) for path in paths]
print(json.dumps({"seconds": time.perf_counter() - start, "texts": texts}))
