#include "input/fields.h"

#include <csv.h>
#include <string.h>

typedef struct splitter {
    field_row *row;
    char separator;
    bool ignores_quotes, ended;
    size_t taken; // fields, with the empty ones
} splitter;

static void take_field(void *bytes, size_t length, void *user) {
    splitter *s = user;
    if (!bytes && s->separator == ' ') {
        return;
    }
    span field = {bytes ? bytes : "", length};
    const bool quoted = *field.start == '\'' || (*field.start == '"' && s->ignores_quotes);
    if (length > 1 && quoted && field.start[length - 1] == *field.start) {
        field = (span){field.start + 1, length - 2};
    }
    field = span_trimmed(field);
    if (s->taken < MAX_TABLE_COLUMNS) {
        s->row->fields[s->taken].length = field.length;
        text_append(&s->row->content, field.start, field.length + 1); // room for the space
    }
    s->taken++;
    s->row->count = field.length > 0 ? s->taken : s->row->count;
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((splitter *)user)->ended = true;
}

// A # after a space begins a remark, unless it is within quotes.
static span without_remark(span line, const splitter *s) {
    const char separator = s->separator;
    for (const char *at = memchr(line.start, '#', line.length); at && at > line.start;
         at = memchr(at + 1, '#', line.length - (size_t)(at + 1 - line.start))) {
        const span before = {line.start, (size_t)(at - line.start)};
        if (is_space(at[-1]) && (at[-1] != separator || separator == ' ')) {
            const size_t quotes = span_count(before, '"') + (s->row->line_count > 0);
            return quotes % 2 && !s->ignores_quotes ? line : before;
        }
    }
    return line;
}

// False if its quotes are not those of RFC 4180.
static bool split_row(span *rest, splitter s) {
    field_row *row = s.row;
    row->count = row->line_count = row->content.length = 0;
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_REPALL_NL | CSV_EMPTY_IS_NULL | CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)s.separator);
    csv_set_quote(&parser, s.ignores_quotes ? '\0' : '"');
    const char *start = rest->start;
    do {
        const span line = without_remark(span_take_line(rest), &s);
        row->line_count++;
        row->line.length = 0;
        text_append(&row->line, line.start, line.length);
        text_append(&row->line, "\n", 1);
        for (size_t i = 0; s.separator == ' ' && i < row->line.length; i++) {
            row->line.data[i] = (char)(row->line.data[i] == '\t' ? ' ' : row->line.data[i]);
        }
        csv_parse(&parser, row->line.data, row->line.length, take_field, end_row, &s);
    } while (!s.ended && !csv_error(&parser) && rest->length > 0 &&
             rest->start - start < MAX_VALUE_BYTES);
    row->content.failed |= row->line.failed || csv_error(&parser) > CSV_EPARSE;
    csv_free(&parser);
    return s.ended;
}

void field_row_take(span *rest, char separator, field_row *row) {
    const span from = *rest;
    if (!split_row(rest, (splitter){row, .separator = separator})) {
        *rest = from; // such as 5" pipe, where the quote is text
        split_row(rest, (splitter){row, separator, .ignores_quotes = true});
    }
    row->count = row->content.failed ? 0 : row->count;
    char *at = row->content.data;
    for (size_t i = 0; i < row->count && i < MAX_TABLE_COLUMNS; i++) {
        row->fields[i].start = at;
        at += row->fields[i].length;
        *at++ = ' ';
    }
}

void field_row_free(field_row *row) {
    text_free(&row->content);
    text_free(&row->line);
}

void unpad_fields(text *table) {
    static const char borders[] = " \t\n,;|\"'";
    const span all = span_of_text(table);
    for (size_t at = strcspn(all.start, "\xC2\xE2"); at < all.length;
         at += 1 + strcspn(all.start + at + 1, "\xC2\xE2")) {
        const size_t size = no_break_space_at(all, at);
        if (size && (at == 0 || strchr(borders, all.start[at - 1]) ||
                     strchr(borders, all.start[at + size]) || no_break_space_at(all, at + size))) {
            memset(table->data + at, ' ', size);
        }
    }
}

bool begins_with_cell_error(span s) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"};
    for (size_t i = 0; i < LENGTH_OF(errors); i++) {
        if (span_starts_with(s, errors[i])) {
            return true;
        }
    }
    return false;
}

bool line_is_comment(span line, span *content) {
    line = span_trimmed(line);
    span_skip(&line, line.length > 1 && memcmp(line.start, "\"#", 2) == 0); // as Excel saves one
    *content = line;
    while (content->length > 0 && strchr("#%/", *content->start)) {
        span_skip(content, 1);
    }
    const size_t marks = line.length - content->length;
    return marks > 0 && marks >= 1 + (size_t)(*line.start == '/') && !begins_with_cell_error(line);
}
