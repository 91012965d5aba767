import cython

cdef int FULL_BITS, COHESION

@cython.locals(
    first=int, after=int, start=int, end=int, width=int, size=int, i=int, k=int, slot=Py_ssize_t, claims=int,
    expected=double, surprise=double, share=double, misses=int, held=int)
cpdef void weigh(
    const unsigned int[::1] keys, const double[::1] chances, int order, tuple window, tuple own,
    const unsigned int[::1] others, unsigned int[::1] table, double[::1] rows)

@cython.locals(mask=Py_ssize_t, slot=Py_ssize_t)
cdef Py_ssize_t _find(const unsigned int[::1] table, unsigned int key)

@cython.locals(odds=double, bits=int)
cdef double _surprise(double expected)

@cython.locals(total=double, before=double, best_gain=double, lowest=double, best=double, start=int, best_start=int, best_end=int, i=int)
cpdef tuple best_stretch(const double[::1] gains, const double[::1] edges, double penalty)
