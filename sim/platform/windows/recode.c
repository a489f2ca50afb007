// Windows converts neither UTF-32 nor big-endian text, so this takes a character at a time to
// UTF-16.
#include "platform/recode.h"

#include <stdint.h>
#include <string.h>
#include <windows.h>

enum { WINDOWS_1252 = 1252, FIRST_PAIRED = 0x10000, LAST_CODE = 0x10FFFF, REPLACEMENT = 0xFFFD };

// A reading of the bytes. Each `take` gives the next character as one or two units of UTF-16, and
// returns how many bytes that took, or 0 if they are invalid.
typedef struct reading {
    const unsigned char *next;
    size_t left, unit;
    bool big_endian;
} reading;

static size_t take_utf8(const reading *r, wchar_t units[2]) {
    const size_t length = *r->next < 0xC0 ? 1 : *r->next < 0xE0 ? 2 : *r->next < 0xF0 ? 3 : 4;
    return length <= r->left && MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS,
                                                    (const char *)r->next, (int)length, units, 2)
               ? length
               : 0;
}

// Windows turns the five bytes that stand for nothing into control codes.
static size_t take_1252(const reading *r, wchar_t units[2]) {
    return MultiByteToWideChar(WINDOWS_1252, 0, (const char *)r->next, 1, units, 1) &&
           (*units < 0x80 || *units >= 0xA0);
}

static uint32_t unit_at(const reading *r, size_t index) {
    uint32_t value = 0;
    for (size_t i = 0; i < r->unit; i++) {
        value = value << 8 | r->next[index * r->unit + (r->big_endian ? i : r->unit - 1 - i)];
    }
    return value;
}

static size_t take_wide(const reading *r, wchar_t units[2]) {
    const uint32_t code = unit_at(r, 0);
    if (code >= FIRST_PAIRED) {
        units[0] = (wchar_t)(HIGH_SURROGATE_START + ((code - FIRST_PAIRED) >> 10));
        units[1] = (wchar_t)(LOW_SURROGATE_START + (code & 0x3FF));
        return code <= LAST_CODE ? r->unit : 0;
    }
    units[0] = (wchar_t)code;
    if (!IS_HIGH_SURROGATE(code) && !IS_LOW_SURROGATE(code)) {
        return r->unit;
    }
    units[1] = r->unit == 2 && r->left >= 4 ? (wchar_t)unit_at(r, 1) : 0;
    return IS_SURROGATE_PAIR(units[0], units[1]) ? 2 * r->unit : 0;
}

bool recode_to_utf8(const char *encoding, size_t unit, const char *bytes, size_t size, text *utf8) {
    size_t (*const take)(const reading *, wchar_t[2]) = unit > 1 ? take_wide
                                                        : strcmp(encoding, "UTF-8") == 0
                                                            ? take_utf8
                                                            : take_1252;
    bool valid = true;
    for (reading r = {(const unsigned char *)bytes, size, unit, strstr(encoding, "BE") != NULL};
         r.left >= unit;) {
        wchar_t units[2] = {0};
        size_t taken = take(&r, units);
        if (!taken) {
            units[0] = REPLACEMENT;
            taken = unit;
            valid = false;
        }
        char character[4];
        const int length = WideCharToMultiByte(CP_UTF8, 0, units, IS_HIGH_SURROGATE(*units) ? 2 : 1,
                                               character, sizeof character, NULL, NULL);
        text_append(utf8, character, (size_t)length);
        r.next += taken;
        r.left -= taken;
    }
    return valid;
}
