import cython

cdef unsigned long long MIXER, WORD

@cython.locals(power=cython.ulonglong, rolled=cython.ulonglong, i=Py_ssize_t)
cpdef void roll(const int[::1] symbols, int length, unsigned long long[::1] keys)
