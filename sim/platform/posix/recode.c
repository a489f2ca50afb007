#include "platform/recode.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>

bool recode_to_utf8(const char *encoding, size_t unit, const char *bytes, size_t size, text *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        utf8->failed = true;
        return false;
    }
    bool valid = true;
    for (char *rest = (char *)bytes; size >= unit;) {
        char chunk[1 << 14], *end = chunk;
        size_t room = sizeof chunk;
        const bool stuck =
            iconv(converter, &rest, &size, &end, &room) == (size_t)-1 && errno != E2BIG;
        text_append(utf8, chunk, sizeof chunk - room);
        if (stuck) {
            text_append(utf8, "\xEF\xBF\xBD", 3);
            rest += unit;
            size -= unit;
            valid = false;
        }
    }
    iconv_close(converter);
    return valid;
}
