<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  <description>{{ introduction }}</description>
  {% if due %}
  <due_at>{{ due }}</due_at>
  {% endif %}
  <shuffle_answers>false</shuffle_answers>
  <hide_results>always</hide_results>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ points }}</points_possible>
  {# The solution has them. Canvas would list every spelling of every number. #}
  <show_correct_answers>false</show_correct_answers>
  <allowed_attempts>1</allowed_attempts>
  <available>false</available>
</quiz>
