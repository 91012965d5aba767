import cython

cdef int SHIFT, BACK, HIT_SHIFT, HIT_MASK

@cython.final
cdef class Linker:
    cdef const int[::1] places, gains, owners
    cdef long long row_cost, place_cost
    cdef long long[::1] by_place, by_block
    cdef int[::1] hits

    @cython.locals(
        places="const int[::1]", by_place="long long[::1]", by_block="long long[::1]", hits="int[::1]", count=int,
        row=int, first=int, after=int, posting=int, place=int, block=int, k=int, before=cython.longlong,
        cost=cython.longlong, score=cython.longlong)
    cpdef void link(self, const int[::1] firsts, const int[::1] afters, int low, int high, int most,
                    long long[::1] best)

    @cython.locals(middle=int)
    cdef inline int _bisect(self, int first, int after, int place) noexcept nogil
