import cython

cdef int SHIFT, MASK
cdef unsigned long long MIXER, HASH_MASK

@cython.locals(base=cython.int, size=Py_ssize_t, length=Py_ssize_t, i=Py_ssize_t, feature=cython.ulonglong, held=cython.int,
               submission=cython.int, repeat=cython.int, weight=cython.int, counted=cython.int, k=cython.int, stride=cython.int,
               kept=cython.int)
cpdef Py_ssize_t list_holders(const unsigned long long[::1] occurrences, const int[::1] distinct, const int[::1] weights,
                              int repeats, int crowd, int[::1] found, int[::1] counts, int[::1] totals,
                              int[::1] holders, int[::1] written)

@cython.locals(mixed=cython.ulonglong, k=cython.int, slot=Py_ssize_t, start=Py_ssize_t)
cdef Py_ssize_t _add_list(int[::1] found, int held, int weight, int[::1] holders, Py_ssize_t length,
                          int[::1] written) noexcept nogil

@cython.locals(i=Py_ssize_t)
cpdef void order_by_submission(const int[::1] holders, int[::1] bounds, int[::1] places)

@cython.locals(width=Py_ssize_t, row=Py_ssize_t, offset=Py_ssize_t, slot=Py_ssize_t, place=Py_ssize_t, end=Py_ssize_t,
               weight=cython.int)
cpdef void add_shared(const int[::1] holders, const int[::1] bounds, const int[::1] places,
                      const int[::1] rows, int first, int[::1] shared)
