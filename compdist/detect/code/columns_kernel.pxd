import cython

cdef unsigned long long MIXER, WORD, FEATURE_MASK
cdef int NAME, FARTHEST_USE, FIRST_BINDING

@cython.locals(i=Py_ssize_t, name=Py_ssize_t)
cpdef void link_uses(const int[::1] kinds, const int[::1] forms, const int[::1] files, int[::1] latest,
                     int[::1] previous)

@cython.locals(i=Py_ssize_t, names=cython.int, distance=cython.int)
cpdef void bind(const int[::1] kinds, const int[::1] previous, int[::1] symbols)

@cython.locals(i=Py_ssize_t, count=Py_ssize_t)
cpdef Py_ssize_t keep_runs(unsigned long long[::1] keys, int length, const int[::1] files, const int[::1] holders)

@cython.locals(i=Py_ssize_t, count=Py_ssize_t, before=Py_ssize_t, start=Py_ssize_t, key=cython.ulonglong, _=cython.int)
cpdef Py_ssize_t chain_uses(const unsigned long long[::1] keys, int length, int uses, const int[::1] previous,
                            const int[::1] files, const int[::1] holders, unsigned long long[::1] found)

@cython.locals(i=Py_ssize_t, back=Py_ssize_t)
cpdef void extend_phrases(unsigned long long[::1] keys, const int[::1] symbols, const int[::1] clauses, int length)

cdef unsigned long long _extend(unsigned long long key, unsigned long long symbol) noexcept nogil
