<?xml version="1.0" encoding="utf-8"?>
{% macro updated(article) %}<updated>{{ article.front.date }}T00:00:00Z</updated>{% endmacro %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ absolute("") }}</id>
<title>{{ site.title }}</title>
<subtitle>{{ site.description }}</subtitle>
<author><name>{{ site.author or site.title }}</name></author>
<link href="{{ absolute('index.html') }}"/>
<link rel="self" href="{{ absolute('feed.xml') }}"/>
{{ updated(articles[0]) if articles }}
{% for article in articles %}
<entry>
<id>{{ absolute(article.uri) }}</id>
<title>{{ article.title }}</title>
<link href="{{ absolute(article.uri) }}"/>
{{ updated(article) }}
<summary>{{ article.summary }}</summary>
</entry>
{% endfor %}
</feed>
