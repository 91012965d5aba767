import cython

cdef unsigned long long MIXER, WORD

@cython.locals(power=cython.ulonglong, rolled=cython.ulonglong, entering=cython.ulonglong, leaving=cython.ulonglong,
               count=Py_ssize_t, i=Py_ssize_t, start=Py_ssize_t, _=cython.int)
cpdef Py_ssize_t pack_runs(const int[::1] symbols, const int[::1] files, int length, int place_bits,
                           unsigned long long[::1] packed)

@cython.locals(run=cython.int, count=Py_ssize_t, i=Py_ssize_t, key=cython.ulonglong, place=Py_ssize_t, is_new=cython.int)
cpdef Py_ssize_t group_runs(const unsigned long long[::1] packed, int place_bits, const int[::1] submissions,
                            int[::1] ids, unsigned char[::1] first, int[::1] starts, int[::1] holders)

@cython.locals(run=Py_ssize_t, k=Py_ssize_t, total=cython.int)
cpdef void sum_lists(const int[::1] starts, const int[::1] holders, const int[::1] counts, int[::1] sums)

@cython.locals(i=Py_ssize_t)
cpdef void add_by_id(const unsigned char[::1] counted, const int[::1] ids, const int[::1] submissions,
                     const int[::1] counts, int[::1] sums)

@cython.locals(i=Py_ssize_t, k=Py_ssize_t)
cpdef void add_to_holders(const int[::1] ids, const double[::1] weights, const int[::1] starts, const int[::1] holders,
                          double[::1] sums)

@cython.locals(i=Py_ssize_t)
cpdef void gather(const int[::1] by_id, const int[::1] ids, int[::1] values)

@cython.locals(i=Py_ssize_t, end=Py_ssize_t)
cpdef void cover(const unsigned char[::1] runs, int length, unsigned char[::1] covered)
