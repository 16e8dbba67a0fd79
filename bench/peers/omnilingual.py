"""Writes a tiny random model of Omnilingual's form with fairseq2, and what fairseq2 gets from it, into the given folder."""
import json
import sys

import torch
from fairseq2.models.transformer import TransformerNormOrder
from fairseq2.models.wav2vec2 import Wav2Vec2Config, Wav2Vec2Factory
from fairseq2.nn import BatchLayout

torch.manual_seed(1)
torch.set_grad_enabled(False)
config = Wav2Vec2Config(quantized_dim=8, final_dim=8, num_codebook_entries=4)
encoder = config.encoder_config
encoder.model_dim, encoder.ffn_inner_dim, encoder.num_encoder_layers, encoder.num_encoder_attn_heads = 32, 16, 2, 16
encoder.feature_dim, encoder.pos_conv_kernel_size = 8, 16
encoder.feature_extractor_layer_descs = [(8, 10, 5)] + [(8, 3, 2)] * 4 + [(8, 2, 2)] * 2
encoder.layer_norm_features, encoder.feature_extractor_bias, encoder.feature_extractor_layer_norm_convs = False, True, True
encoder.norm_order = TransformerNormOrder.PRE
model = Wav2Vec2Factory(config).create_model().eval()
for parameter in model.parameters():
    parameter += 0.2 * torch.randn_like(parameter)
torch.save({"model": model.state_dict(), "fs2": True}, f"{sys.argv[1]}/omniASR-W2V-tiny.pt")

samples = torch.sin(torch.arange(2000, dtype=torch.float64) ** 2 / 3000).float()
samples = torch.nn.functional.layer_norm(samples, samples.shape)[None]
features = model.encoder(*model.encoder_frontend(samples, BatchLayout.of(samples)))
json.dump([round(x, 4) for x in features.flatten().tolist()], open(f"{sys.argv[1]}/features.json", "w"))
