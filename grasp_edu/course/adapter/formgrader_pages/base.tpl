{#- Every page but a submission's. nbgrader's sidebar also links to the pages that are not served. -#}
{%- extends "nbgrader/base.tpl" -%}

{%- block sidebar -%}
<li role="presentation" class="active"><a href="{{ base_url }}/formgrader/gradebook">Manual Grading</a></li>
{%- endblock -%}
