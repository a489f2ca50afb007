#include "input/binary.h"

#include <string.h>

uint64_t unsigned_at(const char *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    }
    return value;
}

double real_at(const char *bytes, size_t size, bool big_endian) {
    const uint64_t bits = unsigned_at(bytes, size, big_endian);
    float single = 0;
    double twice = 0;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&twice, &bits, sizeof twice);
    return size == sizeof single ? single : twice;
}

bool is_trailer(span rest) {
    size_t end = rest.length;
    while (end > 0 && rest.start[end - 1] == rest.start[rest.length - 1]) {
        end--;
    }
    while (end > 0 &&
           ((unsigned char)rest.start[end - 1] >= ' ' || is_space(rest.start[end - 1]))) {
        end--;
    }
    return end == 0;
}
