"""What `with nogil:` means in a kernel that runs without Cython: nothing."""

from contextlib import nullcontext

nogil = nullcontext()
