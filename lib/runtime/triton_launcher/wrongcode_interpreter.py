"""The reference, and the same with other values in the lanes that a masked load leaves undefined."""

from typing import Any, Optional

from triton.runtime import interpreter
from wrongcode_fill import LaneFiller
from wrongcode_launches import OnLaunch, give_up, launches, tensors_among


def accept_loop_bounds() -> None:
    """The interpreter keeps a scalar as an array of one element, which NumPy 2.5 no longer takes for a number."""
    patch = interpreter._patch_lang_tensor

    def patch_index(tensor: Any, *rest: Any) -> None:
        patch(tensor, *rest)
        tensor.__index__ = lambda scalar: int(scalar.handle.data.item())

    interpreter._patch_lang_tensor = patch_index


def install(fill: Optional[str], after_launch: Optional[OnLaunch]) -> None:
    accept_loop_bounds()
    launch = interpreter.GridExecutor.__call__
    filler = LaneFiller(fill) if fill else None

    def counted_launch(executor: Any, *args: Any, **kwargs: Any) -> None:
        launches.append(executor.fn.__name__)
        tensors = tensors_among([*args, *kwargs.values()])
        try:
            if filler:
                filler.launch(lambda: launch(executor, *args, **kwargs), tensors)
            else:
                launch(executor, *args, **kwargs)
        except Exception as error:
            # It lacks parts of the language, such as inline assembly. An error that a fill causes is a result.
            if not (filler and filler.has_filled):
                give_up("uninterpreted", error)
            raise
        if after_launch:
            after_launch(tensors)

    interpreter.GridExecutor.__call__ = counted_launch
