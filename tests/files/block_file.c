#include "observers/files/block_file.h"

#include "support/check.h"

typedef struct image {
    unsigned char bytes[256];
    size_t size;
} image;

static image sample(void) {
    FILE *stream = tmpfile();
    block_writer writer = block_writer_start(stream);
    block_writer_put(&writer, "part", "first", 5);
    block_writer_put(&writer, "empty", NULL, 0);
    block_writer_put(&writer, "part", "second", 6);
    block_writer_finish(&writer);
    rewind(stream);
    image file;
    file.size = fread(file.bytes, 1, sizeof file.bytes, stream);
    fclose(stream);
    return file;
}

static FILE *stream_of(const image *file) {
    FILE *stream = tmpfile();
    fwrite(file->bytes, 1, file->size, stream);
    rewind(stream);
    return stream;
}

static void assert_file_refused(const image *file, const char *reason) {
    FILE *stream = stream_of(file);
    block_reader reader;
    shoal_error error;
    assert_int_equal(block_reader_open(&reader, stream, &error), SHOAL_BAD_INPUT);
    assert_contains(error.message, reason);
    block_reader_close(&reader);
    fclose(stream);
}

static void blocks_come_back_by_name_and_index(void **state) {
    (void)state;
    const image file = sample();
    FILE *stream = stream_of(&file);
    block_reader reader;
    size_t size = 0;
    assert_int_equal(block_reader_open(&reader, stream, NULL), SHOAL_OK);
    assert_string_equal(block_reader_get(&reader, "part", 1, &size), "second");
    assert_int_equal(size, 6);
    assert_string_equal(block_reader_get(&reader, "part", 0, &size), "first");
    assert_string_equal(block_reader_get(&reader, "empty", 0, &size), "");
    assert_null(block_reader_get(&reader, "part", 2, &size));
    assert_null(block_reader_get(&reader, "absent", 0, &size));
    block_reader_close(&reader);
    fclose(stream);
}

static void the_checksum_is_the_standard_crc32(void **state) {
    (void)state;
    assert_int_equal(checksum_of(checksum_of(0, "1234", 4), "56789", 5), 0xCBF43926);
}

static void a_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    for (image file = sample(); file.size-- > 0;) {
        assert_file_refused(&file, file.size ? "cut short" : "empty");
    }
}

static void any_flipped_bit_is_refused(void **state) {
    (void)state;
    image file = sample();
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        const size_t byte = bit / 8;
        const unsigned char mask = (unsigned char)(1U << bit % 8);
        const bool newer =
            byte >= 8 && byte < 12 && (BLOCK_FILE_VERSION ^ 1U << (bit - 64)) > BLOCK_FILE_VERSION;
        file.bytes[byte] ^= mask;
        assert_file_refused(&file, byte < 8 ? "not a Shoal checkpoint"
                                   : newer  ? "newer"
                                            : "damaged");
        file.bytes[byte] ^= mask;
    }
}

static void bytes_after_the_end_are_refused(void **state) {
    (void)state;
    image file = sample();
    file.bytes[file.size++] = 0;
    assert_file_refused(&file, "after its end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_come_back_by_name_and_index),
        cmocka_unit_test(the_checksum_is_the_standard_crc32),
        cmocka_unit_test(a_cut_at_any_byte_is_refused),
        cmocka_unit_test(any_flipped_bit_is_refused),
        cmocka_unit_test(bytes_after_the_end_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
