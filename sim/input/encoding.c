#include "input/encoding.h"

#include "input/binary.h"
#include "platform/recode.h"

#include <stdlib.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

typedef struct encoding {
    const char *name;
    size_t unit; // bytes
    const char *mark;
    size_t mark_length;
} encoding;

static encoding choose_encoding(span bytes) {
    static const encoding marked[] = {
        {"UTF-32LE", 4, "\xFF\xFE\0\0", 4}, {"UTF-32BE", 4, "\0\0\xFE\xFF", 4},
        {"UTF-16LE", 2, "\xFF\xFE", 2},     {"UTF-16BE", 2, "\xFE\xFF", 2},
        {"UTF-8", 1, UTF8_MARK, 3},
    };
    for (size_t i = 0; i < LENGTH_OF(marked); i++) {
        if (bytes.length >= marked[i].mark_length &&
            memcmp(bytes.start, marked[i].mark, marked[i].mark_length) == 0) {
            return marked[i];
        }
    }
    // Without a mark, the wide encodings show in the zero bytes of their first letter.
    const char *b = bytes.start;
    if (bytes.length >= 4 && !b[1] && !b[2] && !b[0] != !b[3]) {
        return (encoding){b[0] ? "UTF-32LE" : "UTF-32BE", .unit = 4};
    }
    if (bytes.length >= 2 && !b[0] != !b[1]) {
        return (encoding){b[0] ? "UTF-16LE" : "UTF-16BE", .unit = 2};
    }
    return (encoding){"UTF-8", .unit = 1};
}

bool is_one_line(span s) {
    // The separators of lines and paragraphs, and two codes that YAML forbids.
    static const char *const barred[] = {"\xE2\x80\xA8", "\xE2\x80\xA9", "\xEF\xBF\xBE",
                                         "\xEF\xBF\xBF"};
    text copy = {0};
    bool fits = recode_to_utf8("UTF-8", 1, s.start, s.length, &copy);
    text_free(&copy);
    const unsigned char *b = (const unsigned char *)s.start;
    for (size_t i = 0; fits && i < s.length; i++) {
        const bool is_control = b[i] < ' ' || b[i] == 0x7F || (b[i] == 0xC2 && b[i + 1] < 0xA0);
        fits = !is_control && (b[i] < 0xF4 || (b[i] == 0xF4 && b[i + 1] < 0x90)); // to U+10FFFF
    }
    for (size_t i = 0; fits && i < LENGTH_OF(barred); i++) {
        fits = !span_contains(s, span_of(barred[i]));
    }
    return fits;
}

void append_unescaped(text *plain, span escaped) {
    while (escaped.length > 0) {
        const char *at = escaped.start;
        const char *digits = *at == '%' && escaped.length > 2 ? (char[]){at[1], at[2], 0} : "";
        const bool is_code = strspn(digits, "0123456789abcdefABCDEF") == 2;
        text_append(plain, is_code ? &(char){(char)strtol(digits, NULL, 16)} : at, 1);
        span_skip(&escaped, is_code ? 3 : 1);
    }
}

span without_byte_order_mark(span utf8) {
    span_skip(&utf8, span_starts_with(utf8, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
    return utf8;
}

static void unify_line_ends(text *clean) {
    char *kept = memchr(clean->data, '\r', clean->length);
    if (!kept) {
        return;
    }
    for (const char *at = kept; at < clean->data + clean->length; at++) {
        if (*at != '\r') {
            *kept++ = *at;
        } else if (at[1] != '\n' && !(at[1] == '\r' && at[2] == '\n')) {
            *kept++ = '\n'; // CR CR LF, from Python's csv module on Windows, is one line end too
        }
    }
    *kept = '\0';
    clean->length = (size_t)(kept - clean->data);
}

// Latin-1, with Windows' quotes and dashes for control codes. It is what is not UTF-8.
static const encoding latin = {"WINDOWS-1252", .unit = 1};

// Returns false for what should have been Latin-1.
static bool recode(encoding from, span bytes, text *clean) {
    size_t ascii = 0; // which needs no converting, and is all of most files
    while (from.unit == 1 && ascii < bytes.length && (unsigned char)bytes.start[ascii] < 0x80) {
        ascii++;
    }
    text_append(clean, bytes.length ? bytes.start : "", ascii);
    span_skip(&bytes, ascii);
    return recode_to_utf8(from.name, from.unit, bytes.start, bytes.length, clean) ||
           strcmp(from.name, "UTF-8") != 0;
}

static shoal_status tidy(const char *name, text *clean, shoal_error *error) {
    if (clean->failed) {
        return FAIL_NO_MEMORY(error);
    }
    if (memchr(clean->data, '\0', clean->length)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is not a text file%s", name,
                    strncmp(clean->data, "PK", 2) == 0 ? "; save a spreadsheet as CSV" : "");
    }
    if (clean->length > 0 && clean->data[clean->length - 1] == '\x1A') {
        clean->data[--clean->length] = '\0'; // the end mark of DOS, which `copy a+b` still adds
    }
    unify_line_ends(clean);
    return SHOAL_OK;
}

shoal_status decode_text(const char *name, span bytes, text *clean, shoal_error *error) {
    const encoding from = choose_encoding(bytes);
    const size_t start = clean->length;
    span_skip(&bytes, from.mark_length);
    if (!recode(from, bytes, clean)) {
        clean->length = start;
        recode(latin, bytes, clean);
    }
    return tidy(name, clean, error);
}

// A piece ends between a digit and an ASCII character, where nothing can be cut in two.
static span take_piece(span *rest, encoding from) {
    enum { LEAST = 1 << 18 };
    const bool is_big_endian = strstr(from.name, "BE");
    size_t end = LEAST;
    for (; end + from.unit <= rest->length; end += from.unit) {
        const uint64_t last = unsigned_at(rest->start + end - from.unit, from.unit, is_big_endian);
        if (last >= '0' && last <= '9' &&
            unsigned_at(rest->start + end, from.unit, is_big_endian) < 0x80) {
            break;
        }
    }
    const span piece = {rest->start, end + from.unit <= rest->length ? end : rest->length};
    span_skip(rest, piece.length);
    return piece;
}

shoal_status decode_in_pieces(const char *name, span bytes, const spool *home,
                              void (*amend)(text *piece), spool *clean, shoal_error *error) {
    encoding from = choose_encoding(bytes);
    span_skip(&bytes, from.mark_length);
    shoal_status status = SHOAL_OK;
    text piece = {0};
    for (span rest = bytes; rest.length > 0 && status == SHOAL_OK; piece.length = 0) {
        if (!recode(from, take_piece(&rest, from), &piece)) {
            spool_free(clean);
            from = latin, rest = bytes;
        } else if ((status = tidy(name, &piece, error)) == SHOAL_OK) {
            if (amend) {
                amend(&piece);
            }
            spool_append(clean, piece.data, piece.length);
        }
        spool_shed(home);
    }
    text_free(&piece);
    TRY(status);
    return spool_close(clean) ? SHOAL_OK : FAIL_NO_MEMORY(error);
}
