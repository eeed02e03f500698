"""A lecturer's course: what ``course/course.yml`` says, and how each output follows it."""
