#include "session/fingerprint.h"

#include "command_line/options.h"
#include "input/file.h"
#include "session/probe_log.h"

#include <string.h>
#include <zlib.h>

enum { TAIL_BYTES = 1 << 16 };

// Of the bytes from `from` up to `to`. `last` gets the last of them, or 0 if some are missing.
static unsigned long file_checksum(const char *path, uint64_t from, uint64_t to, int *last) {
    FILE *stream = file_open_regular(path);
    unsigned char block[TAIL_BYTES];
    unsigned long sum = 0;
    size_t got = stream && file_seek(stream, from);
    for (; got && from < to; from += got) {
        got = fread(block, 1, to - from < sizeof block ? to - from : sizeof block, stream);
        sum = crc32_z(sum, block, got);
        *last = got ? block[got - 1] : 0;
    }
    if (stream) {
        fclose(stream);
    }
    return sum;
}

fingerprint fingerprint_of(const char *folder, uint64_t probe_bytes, size_t frame_count) {
    int last = 0;
    const uint64_t tail = probe_bytes > TAIL_BYTES ? probe_bytes - TAIL_BYTES : 0;
    const unsigned long rows =
        file_checksum(path_join(folder, PROBES_FILE).text, tail, probe_bytes, &last);
    fingerprint print = {last == '\n' ? rows : 0, .within_row = last && last != '\n'};
    for (size_t i = 0; i < FORMAT_COUNT && frame_count > 0; i++) {
        const path_text path =
            numbered_file(folder, &particle_series, frame_count - 1, frame_extensions[i]);
        const path_text piece = numbered_file(folder, &particle_series, frame_count - 1, "_0.vtp");
        const bool in_pieces = 1U << i == FORMAT_VTP && path_kind_of(path.text) == PATH_ABSENT;
        print.frames[i] = file_checksum(in_pieces ? piece.text : path.text, 0, UINT64_MAX, &last);
    }
    return print;
}

unsigned long narrowed_checksum(const char *folder, uint64_t probe_bytes, size_t columns) {
    text wide = {0}, narrow = {0};
    file_read(path_join(folder, PROBES_FILE).text, ANY_SIZE, &wide, NULL);
    probe_log_fit(span_of_text(&wide), columns, &narrow);
    const uint64_t tail = probe_bytes < TAIL_BYTES ? probe_bytes : TAIL_BYTES;
    const unsigned long sum =
        narrow.length >= probe_bytes && tail > 0
            ? crc32_z(0, (const unsigned char *)narrow.data + probe_bytes - tail, tail)
            : 0;
    text_free(&wide);
    text_free(&narrow);
    return sum;
}

unsigned long scene_checksum(span yaml, bool with_view) {
    unsigned long sum = 0;
    for (bool in_view = false; yaml.length > 0;) {
        span line = span_take_line(&yaml);
        in_view = is_letter(*line.start) ? span_starts_with(line, "view:") : in_view;
        if (span_starts_with(line, "time: {end:")) {
            span_skip(&line, strcspn(line.start, ",\n"));
        }
        if (*line.start != '#' && (with_view || !in_view)) {
            sum = crc32_z(sum, (const unsigned char *)line.start, line.length);
        }
    }
    return sum;
}
