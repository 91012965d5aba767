"""A BERT encoder as an ONNX graph, built from its weights, since few publishers keep an export beside them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]  # by name

_CONTRIB = "com.microsoft"  # ONNX Runtime's fused operators
_OPSET, _IR_VERSION = 17, 8
_LARGEST_WEIGHT = 63  # seven bits: with eight, the sums overflow on processors without VNNI


def encoder_graph(config: Mapping[str, Any], weights: Weights, quantised: bool = True) -> bytes:
    """From `embeddings` [1, tokens, width] and an attention `bias` [1, 1, tokens, tokens] to the last hidden state."""
    graph = _Graph(weights, config["layer_norm_eps"], quantised)
    state = graph.normalised("embeddings", "embeddings.LayerNorm")
    for layer in range(config["num_hidden_layers"]):
        prefix = f"encoder.layer.{layer}"
        heads = [graph.dense(state, f"{prefix}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = graph.node(
            "MultiHeadAttention", *heads, "", "", "bias", domain=_CONTRIB, num_heads=config["num_attention_heads"]
        )
        state = graph.residual(state, attended, f"{prefix}.attention.output")
        widened = graph.node("Gelu", graph.dense(state, f"{prefix}.intermediate.dense"), domain=_CONTRIB)
        state = graph.residual(state, widened, f"{prefix}.output")
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [1, "tokens", config["hidden_size"]]),
        helper.make_tensor_value_info("bias", TensorProto.FLOAT, [1, 1, "tokens", "tokens"]),
    ]
    outputs = [helper.make_tensor_value_info(state, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=_IR_VERSION,
    )
    serialised: bytes = model.SerializeToString()
    return serialised


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Weights, epsilon: float, quantised: bool) -> None:
        self._weights, self._epsilon, self._quantised = weights, epsilon, quantised
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self.nodes.append(helper.make_node(operator, names, [output := f"node{len(self.nodes)}"], **attributes))
        return output

    def dense(self, state: str, name: str) -> str:
        matrix, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        if not self._quantised:
            return self.node("Add", self.node("MatMul", state, matrix.T), bias)
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(matrix / scales[:, None]).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", state, rounded.T, scales, "", bias, domain=_CONTRIB)

    def normalised(self, state: str, name: str) -> str:
        scale, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self.node("LayerNormalization", state, scale, bias, epsilon=self._epsilon)

    def residual(self, state: str, change: str, name: str) -> str:
        return self.normalised(self.node("Add", self.dense(change, f"{name}.dense"), state), f"{name}.LayerNorm")

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, name := f"constant{len(self.constants)}"))
        return name
