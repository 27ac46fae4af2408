"""Launches cubins through the CUDA driver, in a child process, since a fault spoils its whole process."""

import ctypes
import multiprocessing
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from functools import cache
from multiprocessing.pool import Pool

from .state import LAUNCHES, THREADS, Words, inputs

_TIME_LIMIT = 60  # seconds, with the driver's start


class CudaError(Exception):
    """Its message is the driver's name for the error."""


class Gpu:
    def __init__(self) -> None:
        self._child: Pool | None = None

    def run(self, cubin: bytes, kernel: str) -> Words:
        """The rows after every launch. Raises `CudaError`, or `multiprocessing.TimeoutError` if the kernel hangs."""
        self._child = self._child or multiprocessing.get_context("spawn").Pool(1)
        try:
            return self._child.apply_async(_launch, (cubin, kernel)).get(_TIME_LIMIT)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._child:
            self._child.terminate()
        self._child = None


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _call(function: str, *arguments: object) -> None:
    if status := _library()[function](*arguments):
        name = c_char_p()
        _library().cuGetErrorName(status, byref(name))
        raise CudaError((name.value or b"%d" % status).decode())


@cache
def _start() -> tuple[Words, Words, c_uint64, c_uint64]:
    """The inputs, and their places on the device."""
    context, device = c_void_p(), c_int()
    _call("cuInit", 0)
    _call("cuDeviceGet", byref(device), 0)
    _call("cuDevicePrimaryCtxRetain", byref(context), device)
    _call("cuCtxSetCurrent", context)
    rows, constants = inputs()
    rows_at, constants_at = c_uint64(), c_uint64()
    _call("cuMemAlloc_v2", byref(rows_at), c_size_t(rows.nbytes))
    _call("cuMemAlloc_v2", byref(constants_at), c_size_t(constants.nbytes))
    _call("cuMemcpyHtoD_v2", constants_at, constants.ctypes, c_size_t(constants.nbytes))
    return rows, constants, rows_at, constants_at


def _bank_handle(address: int, size: int) -> int:
    """How Hopper names a range of memory as a constant bank."""
    return address >> 6 | size >> 4 << 51


def _launch(cubin: bytes, kernel: str) -> Words:
    rows, constants, rows_at, constants_at = _start()
    module, function = c_void_p(), c_void_p()
    _call("cuModuleLoadData", byref(module), cubin)
    _call("cuModuleGetFunction", byref(function), module, kernel.encode())
    _call("cuMemcpyHtoD_v2", rows_at, rows.ctypes, c_size_t(rows.nbytes))
    for launch in range(LAUNCHES):
        own_rows = c_uint64(rows_at.value + launch * rows[0].nbytes)
        handle = c_uint64(_bank_handle(constants_at.value + launch * constants[0].nbytes, constants[0].nbytes))
        parameters = (c_void_p * 3)(ctypes.addressof(own_rows), ctypes.addressof(handle), constants[launch].ctypes.data)
        _call("cuLaunchKernel", function, 1, 1, 1, THREADS, 1, 1, 0, None, parameters, None)
        _call("cuCtxSynchronize")
    results = rows.copy()
    _call("cuMemcpyDtoH_v2", results.ctypes, rows_at, c_size_t(results.nbytes))
    _call("cuModuleUnload", module)
    return results
