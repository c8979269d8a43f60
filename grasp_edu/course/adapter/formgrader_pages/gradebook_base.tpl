{#- nbgrader's version of this template would bring its own sidebar back. -#}
{%- extends "base.tpl" -%}

{%- block title -%}
Manual Grading
{%- endblock -%}
