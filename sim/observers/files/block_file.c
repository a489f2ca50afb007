#include "observers/files/block_file.h"

#include "input/binary.h"
#include "platform/paths.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char signature[8] = {'\x89', 'S', 'H', 'O', 'A', 'L', '\r', '\n'};

enum { MAX_BLOCKS = 1 << 20 }; // terabytes of particles

uint32_t checksum_of(uint32_t checksum, const void *bytes, size_t size) {
    return size ? (uint32_t)crc32_z(checksum, bytes, size) : checksum;
}

// ---- Writing

static void put_bytes(void *writer, const void *bytes, size_t size) {
    block_writer *w = writer;
    if (size > 0) {
        fwrite(bytes, 1, size, w->stream);
        w->checksum = checksum_of(w->checksum, bytes, size);
    }
}

static void put_number(block_writer *w, uint64_t number, size_t size) {
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(number >> 8 * i);
    }
    put_bytes(w, bytes, size);
}

block_writer block_writer_start(FILE *stream) {
    block_writer w = {.stream = stream};
    put_bytes(&w, signature, sizeof signature);
    put_number(&w, BLOCK_FILE_VERSION, sizeof(uint32_t));
    return w;
}

byte_sink block_writer_begin(block_writer *w, const char *name, size_t size) {
    put_number(w, strlen(name), sizeof(uint32_t));
    put_bytes(w, name, strlen(name));
    put_number(w, size, sizeof(uint64_t));
    return (byte_sink){put_bytes, w};
}

void block_writer_put(block_writer *w, const char *name, const void *bytes, size_t size) {
    block_writer_begin(w, name, size);
    put_bytes(w, bytes, size);
}

void block_writer_finish(block_writer *w) {
    put_number(w, 0, sizeof(uint32_t));
    put_number(w, w->checksum, sizeof(uint32_t));
}

// ---- Checking

typedef struct scan {
    FILE *stream;
    uint32_t checksum;
    shoal_error *error;
} scan;

#define REFUSE(s, ...) FAIL((s)->error, SHOAL_BAD_INPUT, __VA_ARGS__)

static shoal_status take_bytes(scan *s, void *bytes, size_t size) {
    if (fread(bytes, 1, size, s->stream) != size) {
        return ferror(s->stream)
                   ? FAIL(s->error, SHOAL_FAILED, "it cannot be read: %s", errno_text())
                   : REFUSE(s, "it is cut short, or damaged: it ends before its checksum");
    }
    s->checksum = checksum_of(s->checksum, bytes, size);
    return SHOAL_OK;
}

static shoal_status take_number(scan *s, size_t size, uint64_t *number) {
    char bytes[sizeof *number];
    TRY(take_bytes(s, bytes, size));
    *number = unsigned_at(bytes, size, false);
    return SHOAL_OK;
}

static shoal_status check_header(scan *s) {
    char start[sizeof signature];
    const size_t length = fread(start, 1, sizeof start, s->stream);
    if (length == 0) {
        return REFUSE(s, "it is empty");
    }
    if (memcmp(start, signature, length) != 0) {
        return REFUSE(s, "it is not a Shoal checkpoint");
    }
    s->checksum = checksum_of(0, start, length);
    uint64_t version = 0;
    TRY(take_number(s, sizeof(uint32_t), &version));
    if (version > BLOCK_FILE_VERSION) {
        return REFUSE(s, "it is of format version %u, from a newer Shoal; Shoal %s reads up to %d",
                      (unsigned)version, shoal_version(), BLOCK_FILE_VERSION);
    }
    return SHOAL_OK;
}

static shoal_status check_block(scan *s, size_t name_length, block_entry *entry) {
    uint64_t size = 0;
    *entry = (block_entry){0};
    TRY(take_bytes(s, entry->name, name_length));
    TRY(take_number(s, sizeof size, &size));
    if (fgetpos(s->stream, &entry->position) != 0) {
        return REFUSE(s, "it is a pipe, and a checkpoint must be a file");
    }
    entry->size = (size_t)size;
    char chunk[1 << 16];
    while (size > 0) {
        const size_t part = size < sizeof chunk ? (size_t)size : sizeof chunk;
        TRY(take_bytes(s, chunk, part));
        size -= part;
    }
    return SHOAL_OK;
}

static shoal_status check_end(block_reader *r, scan *s) {
    const uint32_t expected = r->checksum = s->checksum;
    uint64_t stored = 0;
    TRY(take_number(s, sizeof expected, &stored));
    if (stored != expected) {
        return REFUSE(s, "it is damaged: its checksum does not match");
    }
    return getc(s->stream) == EOF ? SHOAL_OK : REFUSE(s, "it is damaged: it goes on after its end");
}

static bool make_room(block_reader *r) {
    if (r->count == r->capacity) {
        const size_t capacity = 2 * r->capacity + 16;
        block_entry *grown = realloc(r->entries, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        r->entries = grown;
        r->capacity = capacity;
    }
    return true;
}

shoal_status block_reader_open(block_reader *r, FILE *stream, shoal_error *error) {
    *r = (block_reader){.stream = stream};
    scan s = {.stream = stream, .error = error};
    TRY(check_header(&s));
    for (;; r->count++) {
        uint64_t name_length = 0;
        TRY(take_number(&s, sizeof(uint32_t), &name_length));
        if (name_length == 0) {
            return check_end(r, &s);
        }
        if (name_length > MAX_BLOCK_NAME || r->count == MAX_BLOCKS) {
            return REFUSE(&s, "it is damaged: block %zu makes no sense", r->count);
        }
        if (!make_room(r)) {
            return FAIL_NO_MEMORY(error);
        }
        TRY(check_block(&s, (size_t)name_length, &r->entries[r->count]));
    }
}

// ---- Reading

static const void *read_block(block_reader *r, const block_entry *entry) {
    free(r->block);
    r->block = calloc(entry->size + 1, 1);
    const bool ok = r->block && fsetpos(r->stream, &entry->position) == 0 &&
                    fread(r->block, 1, entry->size, r->stream) == entry->size;
    return ok ? r->block : NULL;
}

static const block_entry *find_block(const block_reader *r, const char *name, size_t index) {
    for (size_t i = 0; i < r->count; i++) {
        if (strcmp(r->entries[i].name, name) == 0 && index-- == 0) {
            return &r->entries[i];
        }
    }
    return NULL;
}

const void *block_reader_get(block_reader *r, const char *name, size_t index, size_t *size) {
    const block_entry *entry = find_block(r, name, index);
    if (!entry) {
        return NULL;
    }
    *size = entry->size;
    return read_block(r, entry);
}

bool block_reader_pour(block_reader *r, const char *name, byte_sink to) {
    const block_entry *entry = find_block(r, name, 0);
    if (!entry || fsetpos(r->stream, &entry->position) != 0) {
        return false;
    }
    char chunk[1 << 16];
    for (size_t left = entry->size, part = 0; left > 0; left -= part) {
        part = left < sizeof chunk ? left : sizeof chunk;
        if (fread(chunk, 1, part, r->stream) != part) {
            return false;
        }
        to.put(to.user, chunk, part);
    }
    return true;
}

void block_reader_close(block_reader *r) {
    free(r->entries);
    free(r->block);
    *r = (block_reader){0};
}
