# A project of its own, which uses an installed libshoal.
cmake_minimum_required(VERSION 3.20)
project(shoal_example LANGUAGES C)

find_package(shoal REQUIRED)
add_executable(dam_break dam_break.c)
target_link_libraries(dam_break PRIVATE shoal::shoal)
add_executable(paddle paddle.c)
target_link_libraries(paddle PRIVATE shoal::shoal $<$<BOOL:${UNIX}>:m>)
